import { clamp, type Point } from "../protocol/geometry";
import type { Viewport } from "../view/viewport";

/** A wheel starts with a jump of at least this much; a trackpad starts gently. */
const NOTCH_PX = 50;
/** Events closer together than this come from the same device. */
const BURST_MS = 200;

/** A mouse wheel zooms by notches. A trackpad pans with two fingers and zooms by pinching. */
export function listenToWheel(stage: HTMLElement, viewport: Viewport, signal: AbortSignal): void {
  let lastTime = Number.NEGATIVE_INFINITY;
  let isWheel = false;

  const onWheel = (event: WheelEvent) => {
    event.preventDefault();
    if (event.timeStamp - lastTime > BURST_MS) isWheel = looksLikeNotch(event);
    lastTime = event.timeStamp;

    const at: Point = [event.clientX, event.clientY];
    if (isWheel) viewport.zoomStep(-Math.sign(event.deltaY), at);
    // Browsers report a pinch as scrolling with Ctrl held.
    else if (event.ctrlKey) viewport.zoom(Math.exp(-clamp(event.deltaY, -25, 25) / 100), at);
    else viewport.pan([-event.deltaX, -event.deltaY]);
  };
  stage.addEventListener("wheel", onWheel, { passive: false, signal });
}

function looksLikeNotch({ deltaMode, deltaX, deltaY }: WheelEvent): boolean {
  if (deltaX !== 0) return false;
  // macOS speeds a wheel up from slow notches, which are multiples of this odd number.
  const isMacNotch = deltaY !== 0 && deltaY % 4.000244140625 === 0;
  return deltaMode !== WheelEvent.DOM_DELTA_PIXEL || Math.abs(deltaY) >= NOTCH_PX || isMacNotch;
}
