import { Expand, LocateFixed } from "lucide-preact";
import { isFullScreen, setFullScreen } from "../browser/full-screen";
import { isOn, turn } from "../browser/view-settings";
import type { Editor } from "../editor/editor";
import { CONTROLS } from "../protocol/generated-controls";
import { type Command, toggling } from "./command";

export function overviewCommands(editor: Editor) {
  const isInspecting = editor.inspector.isOn.value;
  return {
    overview: { ...CONTROLS.overview, ...toggling(editor.overviewIsOpen) },
    inspect: {
      ...CONTROLS.inspect,
      selected: isInspecting,
      run: () => editor.toolbox.inspect(!isInspecting),
    },
    followShip: {
      label: "Follow a spaceship",
      shortcut: "Shift+D",
      icon: LocateFixed,
      disabled: editor.session.trial.value !== undefined,
      run: () =>
        import("../editor/follow-ship").then(
          ({ followShip }) => followShip(editor),
          () => editor.session.toasts.warn("That did not load. Reload the page, and try again."),
        ),
    },
    calm: { ...CONTROLS.calm, run: () => turn("calm", !isOn("calm")) },
    fullScreen: {
      label: "Full screen",
      shortcut: "Shift+W",
      icon: Expand,
      run: () => {
        editor.closeOverlays();
        setFullScreen(!isFullScreen.value);
      },
    },
  } satisfies Record<string, Command>;
}
