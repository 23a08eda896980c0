// Tools that act on the one cell where they are let go.

import { contains, type Point } from "../../protocol/geometry";
import type { Tool, ToolContext } from "./tool";

/** Takes the species under it, and hands the last drawing tool back. */
export const eyedropper = picking("cell", ({ session, chooseSpecies }, cell) =>
  chooseSpecies((session.trial.value ?? session.scene).shownAt(cell)),
);

/** Asks everyone to look there. */
export const pingTool = picking("pointer", ({ chat }, cell) => chat.ping(cell));

/** Puts a label there. */
export const labelTool = picking("copy", ({ labelling }, cell) => labelling.place(cell));

function picking(cursor: string, pick: (context: ToolContext, cell: Point) => void): Tool {
  return {
    cursor,
    begin(context, at) {
      let cell = context.viewport.cellAt(at);
      return {
        move: (to) => (cell = context.viewport.cellAt(to)),
        finish() {
          if (contains(context.session.scene.size.value, cell)) pick(context, cell);
        },
      };
    },
  };
}
