import { effectUntil, repeatUntil } from "../browser/until";
import { isOn } from "../browser/view-settings";
import { overlap, reachOf } from "../protocol/area";
import type { Area } from "../protocol/generated";
import { clamp, type World } from "../protocol/geometry";
import { animateView } from "../view/animate-view";
import type { Rect } from "../view/camera";
import type { Viewport } from "../view/viewport";
import type { Session } from "../world/session";
import type { Following } from "./following";

const INTERVAL_MS = 125;
/** In a world with borders, the server takes no number beyond this. */
const REACH = 65_536;

/** The size is rounded by itself, so that a follower's zoom does not wobble during a pan. */
export function wholeArea({ x, y, width, height }: Rect, world?: World): Area {
  const most = world?.endless ? Infinity : REACH;
  const whole = (value: number, least: number) => clamp(Math.round(value), least, most);
  const area = {
    x: whole(x, -most),
    y: whole(y, -most),
    width: whole(width, 1),
    height: whole(height, 1),
  };
  return (world?.endless && overlap(area, reachOf(world))) || area;
}

/** Lets others follow this player's view, and that view follow another's. */
export function shareView(
  session: Session,
  viewport: Viewport,
  following: Following,
  stop: AbortSignal,
): void {
  viewport.onMove(() => following.stop());
  effectUntil(stop, () => {
    const view = following.view.value;
    if (!view) return;
    const from = isOn("calm") ? view : viewport.area.peek();
    return animateView(from, view, (area) => viewport.show(area));
  });

  let sent: string | undefined;
  session.listen((event) => {
    if (event.type === "welcome") sent = undefined;
  });
  repeatUntil(stop, INTERVAL_MS, () => {
    if (!session.isLive.value) return;
    // Two who follow each other on unlike screens would otherwise zoom each other out for ever.
    const at = following.view.value ?? wholeArea(viewport.area.value, session.scene.size.value);
    const text = JSON.stringify(at);
    if (text !== sent) session.send({ type: "looking", at });
    sent = text;
  });
}
