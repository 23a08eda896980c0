import type { Rect } from "./camera";

/** A little longer than the wait for the next view, so that a followed pan never halts. */
const DURATION_MS = 160;

/** Shows the rectangles from one to another, a frame at a time. Returns what stops it. */
export function animateView(
  from: Rect,
  to: Rect,
  show: (between: Rect) => void,
  durationMs = DURATION_MS,
): () => void {
  const start = performance.now();
  let frame = requestAnimationFrame(function advance() {
    const share = Math.min((performance.now() - start) / Math.max(durationMs, 1), 1);
    const mix = (key: keyof Rect) => from[key] * (1 - share) + to[key] * share;
    show({ x: mix("x"), y: mix("y"), width: mix("width"), height: mix("height") });
    if (share < 1) frame = requestAnimationFrame(advance);
  });
  return () => cancelAnimationFrame(frame);
}
