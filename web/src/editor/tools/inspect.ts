import { hand } from "./hand";
import type { Tool } from "./tool";

/** In hand while the inspector is on: a press picks a cell, and a drag moves the view. */
export const inspectTool: Tool = {
  cursor: "help",

  begin(context, at, species) {
    context.inspector.pressed.value = context.viewport.cellAt(at);
    return hand.begin(context, at, species);
  },
};
