import { Ban, HeartCrack, Lock, type LucideIcon, RefreshCw, SearchX, Trash } from "lucide-preact";
import type { ErrorCode, Refusal } from "../../protocol/generated";
import { Link } from "../common/link";
import { Message } from "../common/message";

type Heading = { icon: LucideIcon; title: string };

const HEADINGS: Partial<Record<ErrorCode, Heading>> = {
  not_found: { icon: SearchX, title: "This link leads nowhere" },
  unauthorized: { icon: Lock, title: "This world is private" },
  damaged: { icon: HeartCrack, title: "This world is damaged" },
  unsupported_version: { icon: RefreshCw, title: "Reload this page to update it" },
};
const DELETED: Heading = { icon: Trash, title: "This world was deleted" };
const OTHERWISE: Heading = { icon: Ban, title: "The server turned you away" };

/** The page for a refusal that trying again would not change. */
export function Refused({ refusal, wasInside }: { refusal: Refusal; wasInside: boolean }) {
  const heading = wasInside && refusal.error === "not_found" ? DELETED : HEADINGS[refusal.error];
  return (
    <main class="refused">
      <Message {...(heading ?? OTHERWISE)} text={refusal.message}>
        <Link href="/" class="button primary">
          See all worlds
        </Link>
      </Message>
    </main>
  );
}
