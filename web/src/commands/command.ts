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
  obstacle?: string;
  /** For a command that is a switch, or one of several choices. */
  selected?: boolean;
  run(): void;
}

/** Commands that move a value one rung down or up a ladder. */
export function rungs(
  ladder: number[],
  value: number,
  allowed: boolean,
  set: (value: number) => void,
) {
  const moveTo = (rung: number | undefined) => ({
    disabled: !allowed || rung === undefined,
    run: () => set(rung ?? value),
  });
  return {
    down: moveTo(ladder.findLast((rung) => rung < value)),
    up: moveTo(ladder.find((rung) => rung > value)),
  };
}

/** Spread over a command, it makes that say what is in the way instead of running. */
export function unless(obstacle: string | undefined, { toasts }: Session) {
  return obstacle ? { obstacle, run: () => toasts.warn(obstacle) } : undefined;
}

export function toggling(setting: Signal<boolean>) {
  return { selected: setting.value, run: () => (setting.value = !setting.value) };
}
