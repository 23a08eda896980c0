import { clamp, type Point } from "../protocol/geometry";
import type { Viewport } from "../view/viewport";

/** A wheel starts with a jump of at least this much; a trackpad starts gently. */
const NOTCH_PX = 50;
/** Events closer together than this come from the same device. */
const BURST_MS = 200;
/** Smooth and free-spinning wheels send many events to a notch. */
const FASTEST_NOTCH_MS = 30;
const LINE_PX = 32;
const DELTA_IN_PIXELS = 0;

export type Scroll = Pick<
  WheelEvent,
  "deltaMode" | "deltaX" | "deltaY" | "ctrlKey" | "shiftKey" | "timeStamp" | "clientX" | "clientY"
>;

/** A mouse wheel zooms by notches. A trackpad pans with two fingers and zooms by pinching. */
export function scrollHandler(viewport: Pick<Viewport, "pan" | "zoom" | "zoomStep">) {
  let lastTime = Number.NEGATIVE_INFINITY;
  let lastNotchTime = Number.NEGATIVE_INFINITY;
  let isWheel = false;

  return (scroll: Scroll): void => {
    const { deltaMode, deltaX, deltaY, timeStamp } = scroll;
    if (deltaX === 0 && deltaY === 0) return;
    if (timeStamp - lastTime > BURST_MS) isWheel = looksLikeNotch(scroll);
    // A flick can start like a notch, but no wheel goes on diagonally.
    else if (deltaX !== 0 && deltaY !== 0) isWheel = false;
    lastTime = timeStamp;

    const at: Point = [scroll.clientX, scroll.clientY];
    const unit = deltaMode === DELTA_IN_PIXELS ? 1 : LINE_PX;
    if (scroll.shiftKey && deltaX === 0) {
      viewport.pan([-deltaY * unit, 0]);
    } else if (isWheel && deltaX === 0) {
      if (timeStamp - lastNotchTime < FASTEST_NOTCH_MS) return;
      lastNotchTime = timeStamp;
      viewport.zoomStep(-Math.sign(deltaY), at);
    } else if (scroll.ctrlKey) {
      // Browsers report a pinch as scrolling with Ctrl held.
      viewport.zoom(Math.exp(-clamp(deltaY, -25, 25) / 100), at);
    } else {
      viewport.pan([-deltaX * unit, -deltaY * unit]);
    }
  };
}

export function listenToWheel(stage: HTMLElement, viewport: Viewport, signal: AbortSignal): void {
  const handle = scrollHandler(viewport);
  const onWheel = (event: WheelEvent) => {
    event.preventDefault();
    handle(event);
  };
  stage.addEventListener("wheel", onWheel, { passive: false, signal });
}

function looksLikeNotch({ deltaMode, deltaX, deltaY }: Scroll): boolean {
  if (deltaX !== 0) return false;
  // macOS speeds a wheel up from slow notches, which are multiples of this odd number.
  const isMacNotch = deltaY % 4.000244140625 === 0;
  return deltaMode !== DELTA_IN_PIXELS || Math.abs(deltaY) >= NOTCH_PX || isMacNotch;
}
