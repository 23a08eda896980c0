import { SPECIES_KEYS } from "../protocol/generated";
import type { Point } from "../protocol/geometry";

/**
 * A key as it is shown to players: `"Space"`, `"Esc"`, a digit, a capital letter or a sign. A letter
 * may follow `"Shift+"`, `"Ctrl+"` or `"Ctrl+Shift+"`, where Ctrl also stands for a Mac's Command.
 */
export type Shortcut = string;

type KeyPress = Pick<
  KeyboardEvent,
  "key" | "code" | "shiftKey" | "ctrlKey" | "metaKey" | "altKey" | "getModifierState"
>;

export const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const NAMES: Record<string, Shortcut> = {
  " ": "Space",
  Escape: "Esc",
  // The only such key on a Mac's laptop.
  Backspace: "Delete",
  // It shares its key with `+`, which would otherwise need Shift.
  "=": "+",
  // AZERTY has this beside `=`, and its own minus is the digit 6.
  ")": "-",
};

const SIGNS_BY_POSITION: Record<string, string> = {
  BracketLeft: "[",
  BracketRight: "]",
  Comma: ",",
  Period: ".",
};

/** The shortcut that a key press stands for, or nothing if it belongs to the browser. */
export function shortcutOf(press: KeyPress): Shortcut | undefined {
  // Many layouts type brackets with AltGr, which Windows reports as Ctrl and Alt.
  const altGraph = press.getModifierState("AltGraph");
  if (!altGraph && press.altKey) return undefined;
  if (!altGraph && (press.ctrlKey || press.metaKey)) return chordOf(press);
  // Digits go by position, as AZERTY types signs there. Letters go by what they type.
  const digit = /^Digit(\d)$/.exec(press.code)?.[1];
  if (digit && !press.shiftKey && !altGraph) return digit;
  const key = latinKeyOf(press);
  const name = NAMES[key] ?? (key.length === 1 ? key.toUpperCase() : key);
  // For signs, Shift is just how some layouts type them.
  return press.shiftKey && /^([A-Z]|Delete)$/.test(name) ? `Shift+${name}` : name;
}

/** On a layout for another alphabet, a letter stands for what an American keyboard has there. */
function latinKeyOf({ key, code }: KeyPress): string {
  if (!/^(?!\p{Script=Latin})[\p{Letter}\p{Mark}]$/u.test(key)) return key;
  return SIGNS_BY_POSITION[code] ?? /^Key(.)$/.exec(code)?.[1] ?? key;
}

function chordOf(press: KeyPress): Shortcut | undefined {
  const key = latinKeyOf(press);
  if (!/^[a-z]$/i.test(key)) return undefined;
  const chord = `Ctrl+${press.shiftKey ? "Shift+" : ""}${key.toUpperCase()}`;
  // Both are the habit for redo.
  return chord === "Ctrl+Y" ? "Ctrl+Shift+Z" : chord;
}

/** The shortcut as it is written on this computer's keyboard. */
export function keyCaps(shortcut: Shortcut, platform = navigator.platform): string {
  if (!/^(Mac|iP)/.test(platform)) return shortcut;
  return shortcut.replace("Ctrl+Shift+", "⇧⌘").replace("Ctrl+", "⌘").replace("Shift+", "⇧");
}

/** Keys 1 to 9 and 0 select the first ten species. */
export function speciesShortcut(species: number): Shortcut | undefined {
  return SPECIES_KEYS[species];
}
