// Work that goes on until a signal is aborted.

import { effect } from "@preact/signals";

export function effectUntil(stop: AbortSignal, run: Parameters<typeof effect>[0]): void {
  stop.addEventListener("abort", effect(run));
}

export function repeatUntil(stop: AbortSignal, everyMs: number, run: () => void): void {
  const timer = setInterval(run, everyMs);
  stop.addEventListener("abort", () => clearInterval(timer));
}
