import type { LucideIcon } from "lucide-preact";
import type { Shortcut } from "../browser/shortcut";

/** What a key or a button does. */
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
