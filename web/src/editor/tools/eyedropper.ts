import { contains } from "../../protocol/geometry";
import type { Tool } from "./tool";

/** Takes the species under it, and hands the last drawing tool back. */
export const eyedropper: Tool = {
  cursor: "cell",

  begin(editor, at) {
    let cell = editor.cellAt(at);
    return {
      move: (to) => (cell = editor.cellAt(to)),
      finish() {
        const { scene } = editor.session;
        if (contains(scene.size.value, cell)) editor.chooseSpecies(scene.shownAt(cell));
      },
    };
  },
};
