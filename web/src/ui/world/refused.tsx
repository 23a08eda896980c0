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
import type { ErrorCode, Refusal } from "../../protocol/generated";
import { lazy } from "../common/lazy";
import { Link } from "../common/link";
import { Message } from "../common/message";

const Recovery = lazy(async () => (await import("./recovery")).Recovery);

type Heading = { icon: LucideIcon; title: string };

const HEADINGS: Partial<Record<ErrorCode, Heading>> = {
  not_found: { icon: SearchX, title: "This link leads nowhere" },
  unauthorized: { icon: Lock, title: "This world is private" },
  kicked: { icon: DoorOpen, title: "You were sent out" },
  banned: { icon: Ban, title: "You are banned from this world" },
  damaged: { icon: HeartCrack, title: "This world is damaged" },
  unsupported_version: { icon: RefreshCw, title: "This page cannot show this world" },
};
const ONCE_INSIDE: typeof HEADINGS = {
  not_found: { icon: Trash, title: "This world was deleted" },
  unauthorized: { icon: Lock, title: "Your link no longer works" },
};
const OTHERWISE: Heading = { icon: Ban, title: "The server turned you away" };

export function headingOf({ error }: Refusal, wasInside: boolean): Heading {
  return (wasInside && ONCE_INSIDE[error]) || HEADINGS[error] || OTHERWISE;
}

export function ReloadButton() {
  return (
    <button type="button" class="button primary" onClick={() => location.reload()}>
      Reload
    </button>
  );
}

type Props = { worldId: string; refusal: Refusal; wasInside: boolean };

/** The page for a refusal that ends the visit. */
export function Refused({ worldId, refusal, wasInside }: Props) {
  // A damaged world lets no key in, so one from a new link may well be the host's.
  const { host, untried } = new Keyring(worldId).watched;
  const mayRecover = refusal.error === "damaged" && !!(adminKey() ?? host ?? untried);
  const isOutdated = refusal.error === "unsupported_version";
  return (
    <main class="refused">
      <Message {...headingOf(refusal, wasInside)} text={refusal.message}>
        {isOutdated && <ReloadButton />}
        {mayRecover && <Recovery worldId={worldId} />}
        <Link href="/" class={isOutdated || mayRecover ? "button" : "button primary"}>
          See all worlds
        </Link>
        {refusal.error === "kicked" && (
          <button type="button" class="button" onClick={revisit}>
            Join again
          </button>
        )}
      </Message>
    </main>
  );
}
