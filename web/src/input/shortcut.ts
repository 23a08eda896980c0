/** A key as it is shown to players: `"Space"`, `"Esc"`, a digit, a capital letter or a sign. */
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
  if (!altGraph && (press.ctrlKey || press.metaKey || press.altKey)) return undefined;
  // Digits go by position, as AZERTY types signs there. Letters go by what they type.
  const digit = /^Digit(\d)$/.exec(press.code)?.[1];
  if (digit && !press.shiftKey && !altGraph) return digit;
  return NAMES[press.key] ?? press.key.toUpperCase();
}

/** Keys 1 to 9 and 0 select the first ten species. */
export function speciesShortcut(species: number): Shortcut | undefined {
  return "1234567890"[species];
}
