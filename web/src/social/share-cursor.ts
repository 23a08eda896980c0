import type { ReadonlySignal } from "@preact/signals";
import { repeatUntil } from "../browser/until";
import { contains, type Point } from "../protocol/geometry";
import type { Session } from "../world/session";

const INTERVAL_MS = 70;

/** Tells the others where this player points, a few times a second and only when that changed. */
export function shareCursor(
  session: Session,
  pointedAt: ReadonlySignal<Point | undefined>,
  stop: AbortSignal,
): void {
  let sent: Point | null = null;
  repeatUntil(stop, INTERVAL_MS, () => {
    // A new connection starts with no cursor.
    if (!session.isLive.value) {
      sent = null;
      return;
    }
    const at = session.rewind.inPast.value ? undefined : pointedAt.value;
    const shown = at && contains(session.scene.size.value, at) ? at : null;
    if (shown !== sent) session.pointAt(shown);
    sent = shown;
  });
}
