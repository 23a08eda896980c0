import { computed } from "@preact/signals";
import { adminKey } from "../net/admin-key";
import { checkHostKey } from "../net/hosting";
import { keepIdentityIn } from "../net/identity";
import { Keyring } from "../net/keyring";
import type { Session } from "./session";

/** Keeps a visit and what this browser has stored about it in step. */
export function followCredentials(session: Session, stop: AbortSignal): void {
  const keyring = new Keyring(session.worldId);

  // A socket keeps the role that it joined with, whichever tab signs out.
  const admin = computed(adminKey);
  let before = admin.peek();
  const unsubscribe = admin.subscribe((now) => {
    if (before && !now && session.status.value.state !== "refused") session.reconnect();
    before = now;
  });
  stop.addEventListener("abort", unsubscribe);

  session.listen((event) => {
    if (event.type === "applied") keepIdentityIn(session.worldId);
    // If it fails, the next visit asks again.
    if (event.type === "welcome") checkHostKey(keyring).catch(() => {});
    // An admin joins with the admin's key, which has no seat, so their link was not tried.
    const { seat, untried } = event.type === "world" && event.game === "match" ? keyring.held : {};
    if (untried && !seat && adminKey()) {
      keyring.forget(untried);
      keyring.keepSeats({ seat: untried });
      session.reconnect();
    }
    // Here the public link makes only viewers, and asking to watch would stop a host's promotion.
    const isWatchable = event.type === "world" && event.access === "watch";
    if (isWatchable && keyring.held.onlyWatches === "lost_link") stopOnlyWatching(session);
  });
}

/** Joins again as whatever this browser's keys, or the public link, allow. */
export function stopOnlyWatching(session: Session): void {
  new Keyring(session.worldId).stopOnlyWatching();
  session.reconnect();
}
