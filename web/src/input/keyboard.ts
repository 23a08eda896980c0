import { ARROWS, shortcutOf } from "../browser/shortcut";
import type { Command } from "../commands/command";
import type { Editor } from "../editor/editor";
import type { Point } from "../protocol/geometry";
import { isBusyElsewhere, isPopoverOpen } from "./focus";

const STRIDE_WITH_SHIFT = 8;

/** Runs commands by their shortcuts, and steers by the arrow keys. Escape has its own listener. */
export function listenToKeyboard(
  stage: HTMLElement,
  editor: Editor,
  commands: () => Command[],
  signal: AbortSignal,
): void {
  // Enter presses a control that was reached by keyboard, but not one that was only clicked.
  let tabbedTo: EventTarget | null = null;
  const onFocus = ({ target }: FocusEvent) => {
    const isControl = target instanceof Element && target !== stage;
    tabbedTo = isControl && target.matches(":focus-visible") ? target : null;
  };

  const steer = (event: KeyboardEvent, [across, down]: Point) => {
    // Sliders and radio buttons have a use of their own for the arrows.
    if (event.type === "keyup" || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    stage.focus();
    const stride = event.shiftKey ? STRIDE_WITH_SHIFT : 1;
    editor.keyCursor.steer([across * stride, down * stride]);
  };

  const onKey = (event: KeyboardEvent) => {
    const shortcut = shortcutOf(event);
    if (!shortcut || shortcut === "Esc" || isBusyElsewhere(event)) return;
    if (shortcut === "Enter" && event.target === tabbedTo) return;
    // The browser scrolls the popover, and that is all that this press should do.
    const arrow = ARROWS[shortcut];
    if (arrow && isPopoverOpen()) return;
    if (arrow) return steer(event, arrow);
    const bound = commands().filter((command) => command.shortcut === shortcut && !command.native);
    if (bound.length === 0) return;

    // Also on release, which is when Space would press the focused button.
    event.preventDefault();
    if (event.type === "keyup" || event.repeat) return;
    bound.find(({ disabled }) => !disabled)?.run();
  };
  addEventListener("focusin", onFocus, { signal });
  addEventListener("keydown", onKey, { signal });
  addEventListener("keyup", onKey, { signal });
}
