import type { Signal } from "@preact/signals";
import type { LucideIcon } from "lucide-preact";
import type { Shortcut } from "../browser/shortcut";
import type { Session } from "../world/session";

export interface Command {
  label: string;
  shortcut?: Shortcut;
  /** The browser turns the shortcut into an event of its own, which is what runs the command. */
  native?: boolean;
  icon?: LucideIcon;
  disabled?: boolean;
  /**
   * Why the server would refuse this. The command looks disabled but still runs, as that may be
   * out of date, and so that a key or a tap is told the reason too.
   */
  deniedReason?: string;
  /** For a command that is a switch, or one of several choices. */
  selected?: boolean;
  run(): void;
}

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
