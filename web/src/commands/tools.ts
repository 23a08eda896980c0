import { ChevronsDownUp, Ellipsis } from "lucide-preact";
import { writeStored } from "../browser/storage";
import type { Editor } from "../editor/editor";
import { brush, eraser, spray } from "../editor/tools/brushes";
import { ellipse, flood, line, rectangle, scatter } from "../editor/tools/figures";
import { hand } from "../editor/tools/hand";
import { eyedropper } from "../editor/tools/pickers";
import { select } from "../editor/tools/select";
import type { Tool } from "../editor/tools/tool";
import { BRUSH_SIZES, DENSITIES } from "../protocol/generated";
import { CONTROLS } from "../protocol/generated-controls";
import { type Command, stepCommands, toggling } from "./command";

export type ToolCommand = Command & { tool: Tool };

const MIRRORS = [
  { mirror: undefined, control: CONTROLS.mirror },
  { mirror: "left-right", control: CONTROLS.mirrorAcross },
  { mirror: "top-bottom", control: CONTROLS.mirrorDown },
  { mirror: "both", control: CONTROLS.mirrorBoth },
] as const;

export function toolCommands(editor: Editor) {
  const using = (tool: Tool, disabled = !editor.session.canPaint.value) => ({
    tool,
    disabled,
    selected: editor.toolbox.tool.value === tool,
    run: () => editor.toolbox.choose(tool),
  });
  return {
    brush: { ...CONTROLS.brush, ...using(brush) },
    spray: { ...CONTROLS.spray, ...using(spray) },
    eyedropper: { ...CONTROLS.eyedropper, ...using(eyedropper) },
    eraser: { ...CONTROLS.eraser, ...using(eraser) },
    line: { ...CONTROLS.line, ...using(line) },
    rectangle: { ...CONTROLS.rectangle, ...using(rectangle) },
    ellipse: { ...CONTROLS.ellipse, ...using(ellipse) },
    flood: { ...CONTROLS.flood, ...using(flood) },
    scatter: { ...CONTROLS.scatter, ...using(scatter) },
    select: { ...CONTROLS.select, ...using(select, false) },
    hand: { ...CONTROLS.hand, ...using(hand, false) },
  } satisfies Record<string, ToolCommand>;
}

/** The tools that share a place in the rail. */
export function toolFamilies(editor: Editor) {
  const tools = toolCommands(editor);
  return {
    Brushes: [tools.brush, tools.spray, tools.eyedropper],
    Shapes: [tools.line, tools.rectangle, tools.ellipse],
    Fills: [tools.flood, tools.scatter],
  } satisfies Record<string, ToolCommand[]>;
}

/** Brings out the advanced tools, or puts them away. This browser remembers which. */
export function allToolsToggle({ showsAllTools }: Editor): Command {
  const run = () => writeStored("all-tools", !showsAllTools.value);
  return showsAllTools.value
    ? { label: "Fewer tools", icon: ChevronsDownUp, run }
    : { label: "More tools", icon: Ellipsis, run };
}

/** The number that `[` and `]` change for the tool in hand. */
export function toolAmount({ toolbox, settings }: Editor) {
  const { settings: heeded = [], spansCells } = toolbox.tool.value;
  if (heeded.includes("density")) {
    return { amount: settings.density, unit: "percent", values: DENSITIES };
  }
  if (!heeded.includes("size") || (heeded.includes("filled") && settings.filled.value)) return;
  return {
    amount: spansCells ? settings.lineSize : settings.brushSize,
    unit: "size",
    values: BRUSH_SIZES,
  };
}

export function settingCommands(editor: Editor) {
  const { square, filled, mirror } = editor.settings;
  const { amount, values = [] } = toolAmount(editor) ?? {};
  const steps = stepCommands(values, amount?.value ?? 0, true, (next) => {
    if (amount) amount.value = next;
  });
  const index = MIRRORS.findIndex((choice) => choice.mirror === mirror.value);
  const { control } = MIRRORS[index] ?? MIRRORS[0];
  return {
    less: { ...CONTROLS.less, ...steps.down },
    more: { ...CONTROLS.more, ...steps.up },
    square: { ...CONTROLS.square, ...toggling(square) },
    filled: { ...CONTROLS.filled, ...toggling(filled) },
    mirror: {
      ...control,
      selected: mirror.value !== undefined,
      run: () => (mirror.value = MIRRORS[(index + 1) % MIRRORS.length]?.mirror),
    },
  } satisfies Record<string, Command>;
}

export function draftCommands(editor: Editor) {
  const { draft, session } = editor;
  const isTrying = session.trial.value !== undefined;
  const disabled = !session.canPaint.value || isTrying;
  return {
    draft: {
      ...CONTROLS.draft,
      disabled,
      selected: draft.isOn.value,
      run() {
        editor.toolbox.finishGesture();
        editor.drawing.toggleDraft();
      },
    },
    land: {
      ...CONTROLS.land,
      disabled: disabled || draft.steps.value.length === 0,
      run() {
        editor.toolbox.finishGesture();
        editor.drawing.landDraft();
      },
    },
    discard: {
      ...CONTROLS.discard,
      disabled: !draft.isOn.value || isTrying,
      run: () => editor.drawing.discardDraft(),
    },
  } satisfies Record<string, Command>;
}

/** In place of the mouse button. */
export function cursorCommands({ keyCursor }: Editor) {
  return {
    press: { ...CONTROLS.press, run: () => keyCursor.press() },
    hold: { ...CONTROLS.hold, run: () => keyCursor.holdOrRelease() },
  } satisfies Record<string, Command>;
}
