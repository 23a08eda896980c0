import { hand } from "./hand";
import type { Tool } from "./tool";

/** In hand while the inspector is on: a press picks a cell, and a drag moves the view. */
export const inspectTool: Tool = {
  cursor: "help",

  begin(editor, at, species) {
    editor.inspector.pressed.value = editor.cellAt(at);
    return hand.begin(editor, at, species);
  },
};
