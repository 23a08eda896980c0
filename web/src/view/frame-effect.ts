import { effectUntil } from "../browser/until";

/** Like `effect`, but `draw` runs at most once per animation frame, on the latest `read`. */
export function frameEffect<T>(read: () => T, draw: (state: T) => void, stop: AbortSignal): void {
  let latest: T;
  let planned = false;
  effectUntil(stop, () => {
    latest = read();
    if (planned) return;
    planned = true;
    requestAnimationFrame(() => {
      planned = false;
      if (!stop.aborted) draw(latest);
    });
  });
}
