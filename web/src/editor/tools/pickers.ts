// Tools that act on the one cell where they are let go.

import { contains, type Point } from "../../protocol/geometry";
import type { Editor } from "../editor";
import type { Tool } from "./tool";

/** Takes the species under it, and hands the last drawing tool back. */
export const eyedropper = picking("cell", (editor, cell) =>
  editor.chooseSpecies(editor.session.scene.shownAt(cell)),
);

/** Asks everyone to look there. */
export const pingTool = picking("pointer", ({ chat }, cell) => chat.ping(cell));

function picking(cursor: string, pick: (editor: Editor, cell: Point) => void): Tool {
  return {
    cursor,
    begin(editor, at) {
      let cell = editor.cellAt(at);
      return {
        move: (to) => (cell = editor.cellAt(to)),
        finish() {
          if (contains(editor.session.scene.size.value, cell)) pick(editor, cell);
        },
      };
    },
  };
}
