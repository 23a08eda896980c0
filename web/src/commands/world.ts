import { speciesShortcut } from "../browser/shortcut";
import type { Editor } from "../editor/editor";
import { SPEEDS } from "../protocol/generated";
import { CONTROLS } from "../protocol/generated-controls";
import { type Command, stepCommands, unlessDenied } from "./command";

/** These change the world for everyone. */
export function worldCommands(editor: Editor) {
  const { session } = editor;
  const { paused = false, speed = 0, game } = session.world.value ?? {};
  const disabled = !session.canEdit.value;
  // A match runs by itself.
  const isTimeFixed = disabled || game === "match";
  const speeds = stepCommands(SPEEDS, speed, !isTimeFixed, (speed) =>
    session.submit({ type: "speed", speed }),
  );
  const pauseDenied = unlessDenied(session.whyDenied("pause"), session);
  const step = () => {
    if (!paused) session.submit({ type: "pause", paused: true });
    session.submit({ type: "step", generations: 1 });
  };
  return {
    pause: {
      ...(paused ? CONTROLS.play : CONTROLS.pause),
      disabled: isTimeFixed,
      run: () => session.submit({ type: "pause", paused: !paused }),
      ...pauseDenied,
    },
    step: { ...CONTROLS.step, disabled: isTimeFixed, run: step, ...pauseDenied },
    slower: { ...CONTROLS.slower, ...speeds.down, ...pauseDenied },
    faster: { ...CONTROLS.faster, ...speeds.up, ...pauseDenied },
    clear: {
      ...CONTROLS.clear,
      ...(game && { label: "Take all cells back", shortcut: undefined }),
      disabled,
      run: () => session.submit({ type: "clear" }),
      ...unlessDenied(session.whyDenied("clear"), session),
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

/** One command for each species that may be painted here. */
export function speciesCommands(editor: Editor) {
  const { palette, canPaint } = editor.session;
  const commands = (palette.value?.species ?? []).map((species, number) => ({
    species,
    number,
    label: species.name,
    shortcut: speciesShortcut(number),
    disabled: !canPaint.value,
    selected: editor.toolbox.species.value === number,
    run: () => editor.toolbox.chooseSpecies(number),
  }));
  return commands.filter(({ number }) => editor.extensions.offers(number));
}
