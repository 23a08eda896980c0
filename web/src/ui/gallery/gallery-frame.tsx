import { ImageOff, Lock, WifiOff } from "lucide-preact";
import type { ApiError } from "../../net/api";
import "../../styles/gallery/pages.css";
import { Link } from "../common/link";
import { Message } from "../common/message";
import { type FrameProps, PageFrame } from "../common/page-frame";

/** What the gallery's pages have in common. */
export function GalleryFrame(props: FrameProps) {
  return <PageFrame {...props} class="gallery" />;
}

/** Why there is nothing to show. */
export function GalleryFailure({ error, onRetry }: { error: ApiError; onRetry(): void }) {
  if (error.code === "forbidden") {
    const text = "This server's admin has turned it off. You can still make and share worlds.";
    return (
      <Message icon={Lock} title="The gallery is closed" text={text}>
        <Link href="/" class="button primary">
          Go to the lobby
        </Link>
      </Message>
    );
  }
  if (error.code === "not_found") {
    const text = "It may have been withdrawn or removed, or may still be waiting for approval.";
    return (
      <Message icon={ImageOff} title="This creation is not in the gallery" text={text}>
        <Link href="/gallery" class="button primary">
          See the others
        </Link>
      </Message>
    );
  }
  return (
    <Message icon={WifiOff} title="The gallery did not load" text={error.message}>
      <button type="button" class="button primary" onClick={onRetry}>
        Try again
      </button>
    </Message>
  );
}
