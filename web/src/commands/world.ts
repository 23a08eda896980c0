import { speciesShortcut } from "../browser/shortcut";
import type { Editor } from "../editor/editor";
import { SPEEDS } from "../protocol/generated";
import { CONTROLS } from "../protocol/generated-controls";
import { type Command, rungs, unless } from "./command";

/** These change the world for everyone. */
export function worldCommands(editor: Editor) {
  const { session } = editor;
  const { paused = false, speed = 0 } = session.world.value ?? {};
  const disabled = !session.canEdit.value;
  const speeds = rungs(SPEEDS, speed, !disabled, (speed) =>
    session.submit({ type: "speed", speed }),
  );
  const timeKept = unless(session.obstacleTo("pause"), session);
  const step = () => {
    if (!paused) session.submit({ type: "pause", paused: true });
    session.submit({ type: "step", generations: 1 });
  };
  return {
    pause: {
      ...(paused ? CONTROLS.play : CONTROLS.pause),
      disabled,
      run: () => session.submit({ type: "pause", paused: !paused }),
      ...timeKept,
    },
    step: { ...CONTROLS.step, disabled, run: step, ...timeKept },
    slower: { ...CONTROLS.slower, ...speeds.down, ...timeKept },
    faster: { ...CONTROLS.faster, ...speeds.up, ...timeKept },
    clear: {
      ...CONTROLS.clear,
      disabled,
      run: () => session.submit({ type: "clear" }),
      ...unless(session.obstacleTo("clear"), session),
    },
    // Those who may not apply rules may still look at them, and try their own.
    rules: { ...CONTROLS.rules, run: () => editor.openRules() },
  } satisfies Record<string, Command>;
}

export function viewCommands(editor: Editor) {
  const { viewport } = editor;
  const openHelp = () => editor.open("help");
  return {
    zoomIn: { ...CONTROLS.zoomIn, run: () => viewport.zoomStep(1) },
    zoomOut: { ...CONTROLS.zoomOut, run: () => viewport.zoomStep(-1) },
    fit: { ...CONTROLS.fit, run: () => viewport.fit() },
    menu: { ...CONTROLS.menu, run: () => editor.open("world") },
    help: { ...CONTROLS.help, run: openHelp },
  } satisfies Record<string, Command>;
}

/** One command for each species of the world's palette. */
export function speciesCommands(editor: Editor) {
  const { palette, canPaint } = editor.session;
  return (palette.value?.species ?? []).map((species, number) => ({
    species,
    label: species.name,
    shortcut: speciesShortcut(number),
    disabled: !canPaint.value,
    selected: editor.species.value === number,
    run: () => editor.chooseSpecies(number),
  }));
}
