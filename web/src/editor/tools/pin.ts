import { contains } from "../../protocol/geometry";
import type { Tool } from "./tool";

/** Asks everyone to look where it is let go. */
export const pin: Tool = {
  cursor: "pointer",

  begin(editor, at) {
    let cell = editor.cellAt(at);
    return {
      move: (to) => (cell = editor.cellAt(to)),
      finish() {
        if (contains(editor.session.scene.size.value, cell)) editor.chat.ping(cell);
      },
    };
  },
};
