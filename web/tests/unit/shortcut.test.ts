import { expect, test } from "vitest";
import { keyCaps, shortcutOf, speciesShortcut } from "../../src/browser/shortcut";

test.each([
  ["a digit", "1", "Digit1", "", "1"],
  ["a digit on the keypad", "7", "Numpad7", "", "7"],
  ["AZERTY's digit row", "&", "Digit1", "", "1"],
  ["AZERTY's digit row with Shift", "1", "Digit1", "Shift", "1"],
  ["a letter by what it types", "b", "KeyN", "", "B"],
  ["a sign with Shift on a digit key", "+", "Digit1", "Shift", "+"],
  ["plus without Shift", "=", "Equal", "", "+"],
  ["a bracket typed with AltGr", "[", "Digit5", "Ctrl Alt AltGraph", "["],
  ["a letter with Shift", "R", "KeyR", "Shift", "Shift+R"],
  ["a letter with Caps Lock", "R", "KeyR", "", "R"],
  ["AZERTY's full stop", ".", "Comma", "Shift", "."],
  ["the key where AZERTY has no minus", ")", "Minus", "", "-"],
  ["a Mac's delete key with Shift", "Backspace", "Backspace", "Shift", "Shift+Delete"],
  ["Space", " ", "Space", "", "Space"],
  ["Escape", "Escape", "Escape", "", "Esc"],
  ["the browser's Ctrl+1", "1", "Digit1", "Ctrl", undefined],
  ["the browser's Alt+F", "f", "KeyF", "Alt", undefined],
  ["Cmd+F, which is not F", "f", "KeyF", "Meta", "Ctrl+F"],
  ["undo on AZERTY", "z", "KeyW", "Ctrl", "Ctrl+Z"],
  ["undo with Caps Lock", "Z", "KeyZ", "Ctrl", "Ctrl+Z"],
  ["undo on a Russian layout", "я", "KeyZ", "Ctrl", "Ctrl+Z"],
  ["a Greek letter with Shift", "Ρ", "KeyR", "Shift", "Shift+R"],
  ["a Russian letter where a bracket would be", "х", "BracketLeft", "", "["],
  ["a German letter there, as that layout has brackets", "ü", "BracketLeft", "", "Ü"],
  ["redo on a Mac", "z", "KeyZ", "Meta Shift", "Ctrl+Shift+Z"],
  ["redo on Windows", "y", "KeyY", "Ctrl", "Ctrl+Shift+Z"],
])("%s", (_, key, code, modifiers, shortcut) => {
  const held = (modifier: string) => modifiers.split(" ").includes(modifier);
  const press = {
    key,
    code,
    shiftKey: held("Shift"),
    ctrlKey: held("Ctrl"),
    metaKey: held("Meta"),
    altKey: held("Alt"),
    getModifierState: held,
  };
  expect(shortcutOf(press)).toBe(shortcut);
});

test("the first ten species have keys", () => {
  expect([0, 8, 9, 10].map(speciesShortcut)).toEqual(["1", "9", "0", undefined]);
});

test("a Mac shows its own signs", () => {
  expect(keyCaps("Ctrl+Shift+Z", "MacIntel")).toBe("⇧⌘Z");
  expect(keyCaps("Ctrl+Shift+Z", "Win32")).toBe("Ctrl+Shift+Z");
});
