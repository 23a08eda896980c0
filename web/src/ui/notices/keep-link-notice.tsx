import { signal } from "@preact/signals";
import { KeyRound, X } from "lucide-preact";
import type { TargetedMouseEvent } from "preact";
import { copyUnseen } from "../../browser/clipboard";
import { urlOf } from "../../browser/root";
import { Keyring } from "../../net/keyring";
import { downloadHostLink } from "../../social/host-link";
import { pathOf } from "../../social/links";
import type { Session } from "../../world/session";

/** The visit in which the host chose to be asked next time. */
const postponed = signal<Session>();

/** Asks a host to keep their link until they have. It never shows the link to those who look on. */
export function KeepLinkNotice({ session }: { session: Session }) {
  const keyring = new Keyring(session.worldId);
  const { host, hostLinkKept } = keyring.watched;
  const world = session.world.value;
  if (!host || hostLinkKept || postponed.value === session) return null;
  // A game is soon over, and is started again with one click.
  if (!world || world.game || session.role.value !== "host") return null;

  const link = urlOf(pathOf("w", world.id, host));
  const copy = async ({ currentTarget }: TargetedMouseEvent<HTMLElement>) => {
    if (!(await copyUnseen(link, currentTarget)))
      return session.toasts.warn("The browser would not copy it. Download it instead.");
    keyring.markHostLinkKept();
    session.toasts.tell("copied the host link. Paste it somewhere safe, and keep it to yourself.");
  };
  return (
    <p class="pill keep-link">
      <KeyRound /> <span>Keep your host link. A browser can forget that this world is yours.</span>
      <button type="button" onClick={copy}>
        Copy it
      </button>
      <button type="button" onClick={() => downloadHostLink(world, link)}>
        Save as a file
      </button>
      <button type="button" aria-label="Not now" onClick={() => (postponed.value = session)}>
        <X />
      </button>
    </p>
  );
}
