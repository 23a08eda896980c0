import {
  Ban,
  DoorOpen,
  HeartCrack,
  Lock,
  type LucideIcon,
  RefreshCw,
  SearchX,
  Trash,
} from "lucide-preact";
import { revisit } from "../../browser/route";
import { adminKey } from "../../net/admin-key";
import { Keyring } from "../../net/keyring";
import type { ErrorCode, Refusal, WorldInfo } from "../../protocol/generated";
import { lazy } from "../common/lazy";
import { Link } from "../common/link";
import { Message } from "../common/message";

const Recovery = lazy(async () => (await import("./recovery")).Recovery);

type Heading = { icon: LucideIcon; title: string; text?: string };

const HEADINGS: Partial<Record<ErrorCode, Heading>> = {
  not_found: { icon: SearchX, title: "This link leads nowhere" },
  unauthorized: { icon: Lock, title: "This world is private" },
  kicked: { icon: DoorOpen, title: "You were sent out" },
  banned: { icon: Ban, title: "You are banned from this world" },
  damaged: { icon: HeartCrack, title: "This world is damaged" },
  unsupported_version: { icon: RefreshCw, title: "This page cannot show this world" },
};
const ONCE_INSIDE: typeof HEADINGS = {
  not_found: {
    icon: Trash,
    title: "This world was deleted",
    text: "Its host or the server’s admin has removed it.",
  },
  unauthorized: { icon: Lock, title: "Your link no longer works" },
};
const CLASS_COPY_DELETED: Heading = {
  icon: Trash,
  title: "This copy was deleted",
  text: "The teacher has deleted the class, or removed this copy from it.",
};
const OTHERWISE: Heading = { icon: Ban, title: "The server turned you away" };

/** `world` is known to those who were inside. */
export function explanationOf({ error, message }: Refusal, world?: WorldInfo) {
  const inside = world?.class && error === "not_found" ? CLASS_COPY_DELETED : ONCE_INSIDE[error];
  return { text: message, ...((world && inside) || HEADINGS[error] || OTHERWISE) };
}

export function ReloadButton() {
  return (
    <button type="button" class="button primary" onClick={() => location.reload()}>
      Reload
    </button>
  );
}

type Props = { worldId: string; refusal: Refusal; world?: WorldInfo };

/** The page for a refusal that ends the visit. */
export function Refused({ worldId, refusal, world }: Props) {
  // A damaged world lets no key in, so one from a new link may well be the host's.
  const { host, untried } = new Keyring(worldId).watched;
  const mayRecover = refusal.error === "damaged" && !!(adminKey() ?? host ?? untried);
  const isOutdated = refusal.error === "unsupported_version";
  return (
    <main class="refused">
      <Message {...explanationOf(refusal, world)}>
        {isOutdated && <ReloadButton />}
        {mayRecover && <Recovery worldId={worldId} />}
        <Link href="/" class={isOutdated || mayRecover ? "button" : "button primary"}>
          See all worlds
        </Link>
        {world?.class && (
          <Link href="/class" class="button">
            Join a class
          </Link>
        )}
        {refusal.error === "kicked" && (
          <button type="button" class="button" onClick={revisit}>
            Join again
          </button>
        )}
      </Message>
    </main>
  );
}
