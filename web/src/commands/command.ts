import type { Signal } from "@preact/signals";
import type { Session } from "../world/session";

export type { Command } from "../editor/command";

/** Commands that move a value to the next lower or higher of `values`. */
export function stepCommands(
  values: number[],
  value: number,
  allowed: boolean,
  set: (value: number) => void,
) {
  const moveTo = (next: number | undefined) => ({
    disabled: !allowed || next === undefined,
    run: () => set(next ?? value),
  });
  return {
    down: moveTo(values.findLast((next) => next < value)),
    up: moveTo(values.find((next) => next > value)),
  };
}

/** Spread over a command, it makes that say what is in the way instead of running. */
export function unlessDenied(deniedReason: string | undefined, { toasts }: Session) {
  return deniedReason ? { deniedReason, run: () => toasts.warn(deniedReason) } : undefined;
}

export function toggling(setting: Signal<boolean>) {
  return { selected: setting.value, run: () => (setting.value = !setting.value) };
}
