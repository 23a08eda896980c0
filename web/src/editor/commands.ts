// Everything that a key or a button does. The keyboard, the tooltips and the help all read this.

import { speciesShortcut } from "../input/shortcut";
import { SPEEDS } from "../protocol/generated";
import { CONTROLS } from "../protocol/generated-controls";
import { sightCommands } from "../sight/commands";
import { togetherCommands } from "../together/commands";
import { type Command, rungs, unless } from "./command";
import type { Editor } from "./editor";
import { momentCommands, rewindCommands, timelineToggle, undoCommands } from "./history-commands";
import {
  fileCommands,
  floatingCommands,
  selectionCommands,
  turnCommands,
} from "./pattern-commands";
import { cursorCommands, draftCommands, settingCommands, toolCommands } from "./tool-commands";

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

/** The commands that every world has, under the headings and in the order of the help. */
export function commandGroups(editor: Editor): Record<string, Command[]> {
  const all = (...groups: Record<string, Command>[]) => groups.flatMap(Object.values<Command>);
  return {
    "For everyone": all(worldCommands(editor), undoCommands(editor)),
    Tools: all(toolCommands(editor), settingCommands(editor), cursorCommands(editor)),
    Selection: all(selectionCommands(editor), turnCommands(editor), floatingCommands(editor)),
    "Drafts and patterns": all(draftCommands(editor), fileCommands(editor)),
    Together: all(togetherCommands(editor)),
    View: all(viewCommands(editor)),
    Seeing: all(sightCommands(editor)),
    "The past": [timelineToggle(editor), ...all(rewindCommands(editor), momentCommands(editor))],
  };
}

/** Commands may share a key, and then the first that is enabled runs. */
export function allCommands(editor: Editor): Command[] {
  return [...Object.values(commandGroups(editor)).flat(), ...speciesCommands(editor)];
}
