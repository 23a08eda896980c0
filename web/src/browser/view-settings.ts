// How this browser shows every world. Nobody else is affected.

import { computed, signal } from "@preact/signals";
import { watchStored, writeStored } from "./storage";

export type Setting =
  "colorBlind" | "glyphs" | "calm" | "flat" | "light" | "hideLabels" | "countFromEdit";

const reducedMotion = globalThis.matchMedia?.("(prefers-reduced-motion: reduce)");
export const prefersReducedMotion = signal(reducedMotion?.matches ?? false);
reducedMotion?.addEventListener("change", ({ matches }) => {
  prefersReducedMotion.value = matches;
});

/** Only what the player has chosen, so that the rest goes on following the system. */
const chosen = computed(() => watchStored("sight") ?? {});

export function isOn(setting: Setting): boolean {
  return chosen.value[setting] ?? (setting === "calm" && prefersReducedMotion.value);
}

export function turn(setting: Setting, on: boolean): void {
  writeStored("sight", { ...chosen.value, [setting]: on });
}
