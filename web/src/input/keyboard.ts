import type { Command } from "../editor/commands";
import type { Editor } from "../editor/editor";
import { shortcutOf } from "./shortcut";

/** Runs commands by their shortcuts. */
export function listenToKeyboard(
  editor: Editor,
  commands: () => Command[],
  signal: AbortSignal,
): void {
  const onKey = (event: KeyboardEvent) => {
    if (isTyping(event) || document.querySelector("dialog[open]")) return;
    const shortcut = shortcutOf(event);
    // The browser closes the popover, and that is all that this press should do.
    if (shortcut === "Esc" && document.querySelector(":popover-open")) return;
    const bound = shortcut ? commands().filter((command) => command.shortcut === shortcut) : [];
    if (bound.length === 0) return;

    // Also on release, which is when Space would press the focused button.
    event.preventDefault();
    if (event.type === "keyup" || event.repeat) return;
    if (shortcut === "Esc" && editor.backOut()) return;
    bound.find(({ disabled }) => !disabled)?.run();
  };
  addEventListener("keydown", onKey, { signal });
  addEventListener("keyup", onKey, { signal });
}

function isTyping({ target }: KeyboardEvent): boolean {
  return target instanceof Element && target.matches(":read-write, select");
}
