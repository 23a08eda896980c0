/**
 * A key as it is shown to players: `"Space"`, `"Esc"`, a digit, a capital letter or a sign. A letter
 * may follow `"Ctrl+"` or `"Ctrl+Shift+"`, where Ctrl also stands for a Mac's Command key.
 */
export type Shortcut = string;

export type KeyPress = Pick<
  KeyboardEvent,
  "key" | "code" | "shiftKey" | "ctrlKey" | "metaKey" | "altKey" | "getModifierState"
>;

/** `=` shares its key with `+`, which would otherwise need Shift. */
const NAMES: Record<string, Shortcut> = { " ": "Space", Escape: "Esc", "=": "+" };

/** The shortcut that a key press stands for, or nothing if it belongs to the browser. */
export function shortcutOf(press: KeyPress): Shortcut | undefined {
  // Many layouts type brackets with AltGr, which Windows reports as Ctrl and Alt.
  const altGraph = press.getModifierState("AltGraph");
  if (!altGraph && press.altKey) return undefined;
  if (!altGraph && (press.ctrlKey || press.metaKey)) return chordOf(press);
  // Digits go by position, as AZERTY types signs there. Letters go by what they type.
  const digit = /^Digit(\d)$/.exec(press.code)?.[1];
  if (digit && !press.shiftKey && !altGraph) return digit;
  return NAMES[press.key] ?? press.key.toUpperCase();
}

function chordOf({ key, shiftKey }: KeyPress): Shortcut | undefined {
  if (!/^[a-z]$/i.test(key)) return undefined;
  const chord = `Ctrl+${shiftKey ? "Shift+" : ""}${key.toUpperCase()}`;
  // Both are the habit for redo.
  return chord === "Ctrl+Y" ? "Ctrl+Shift+Z" : chord;
}

/** The shortcut as it is written on this computer's keyboard. */
export function keyCaps(shortcut: Shortcut, platform = navigator.platform): string {
  if (!/^(Mac|iP)/.test(platform)) return shortcut;
  return shortcut.replace("Ctrl+Shift+", "⇧⌘").replace("Ctrl+", "⌘");
}

/** Keys 1 to 9 and 0 select the first ten species. */
export function speciesShortcut(species: number): Shortcut | undefined {
  return "1234567890"[species];
}
