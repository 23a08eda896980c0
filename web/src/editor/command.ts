import type { Signal } from "@preact/signals";
import type { LucideIcon } from "lucide-preact";
import type { Shortcut } from "../input/shortcut";

export interface Command {
  label: string;
  shortcut?: Shortcut;
  /** The browser turns the shortcut into an event of its own, which is what runs the command. */
  native?: boolean;
  icon?: LucideIcon;
  disabled?: boolean;
  /**
   * Why the server last said that it would refuse this. The command looks disabled but still
   * runs, as that may be out of date, and a refusal gives the reason too.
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

export function toggling(setting: Signal<boolean>) {
  return { selected: setting.value, run: () => (setting.value = !setting.value) };
}
