import { isOn, turn } from "../browser/view-settings";
import type { Editor } from "../editor/editor";
import { CONTROLS } from "../protocol/generated-controls";
import type { Command } from "./command";

export function sightCommands(editor: Editor) {
  const { overviewIsOpen } = editor.sight;
  const isInspecting = editor.inspector.isOn.value;
  return {
    overview: {
      ...CONTROLS.overview,
      selected: overviewIsOpen.value,
      run() {
        overviewIsOpen.value = !overviewIsOpen.value;
      },
    },
    inspect: {
      ...CONTROLS.inspect,
      selected: isInspecting,
      run: () => editor.inspect(!isInspecting),
    },
    calm: { ...CONTROLS.calm, run: () => turn("calm", !isOn("calm")) },
  } satisfies Record<string, Command>;
}
