/** The event is meant for a text field or a dialog, and not for the world. */
export function isBusyElsewhere({ target }: Event): boolean {
  const isTyping = target instanceof Element && target.matches(":read-write, [readonly], select");
  return isTyping || document.querySelector("dialog[open]") !== null;
}

export function isPopoverOpen(): boolean {
  return document.querySelector(":popover-open") !== null;
}
