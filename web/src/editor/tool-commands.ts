import {
  Brush,
  Check,
  Circle,
  Columns2,
  Contrast,
  Dices,
  Eraser,
  Ghost,
  Grid2x2,
  Hand,
  Minus,
  PaintBucket,
  Pipette,
  Plus,
  Rows2,
  Slash,
  SprayCan,
  Square,
  SquareDashed,
  SquarePen,
  X,
} from "lucide-preact";
import { MAX_BRUSH } from "../protocol/generated";
import { type Command, rungs, toggling } from "./command";
import type { Editor } from "./editor";
import { brush, eraser, spray } from "./tools/brushes";
import { eyedropper } from "./tools/eyedropper";
import { ellipse, flood, line, rectangle, scatter } from "./tools/figures";
import { hand } from "./tools/hand";
import { select } from "./tools/select";
import type { Tool } from "./tools/tool";

export type ToolCommand = Command & { tool: Tool };

const SIZES = [1, 2, 3, 5, 8, 12, 16, 24, 32, 48, MAX_BRUSH];
const DENSITIES = [1, 2, 5, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100];

const MIRRORS = [
  { mirror: undefined, label: "Mirror: off", icon: Columns2 },
  { mirror: "left-right", label: "Mirror: left and right", icon: Columns2 },
  { mirror: "top-bottom", label: "Mirror: top and bottom", icon: Rows2 },
  { mirror: "both", label: "Mirror: four ways", icon: Grid2x2 },
] as const;

export function toolCommands(editor: Editor) {
  const using = (tool: Tool, disabled = !editor.session.canPaint.value) => ({
    tool,
    disabled,
    selected: editor.tool.value === tool,
    run: () => editor.chooseTool(tool),
  });
  return {
    brush: { label: "Brush", shortcut: "B", icon: Brush, ...using(brush) },
    spray: { label: "Spray", shortcut: "A", icon: SprayCan, ...using(spray) },
    eyedropper: { label: "Eyedropper", shortcut: "I", icon: Pipette, ...using(eyedropper) },
    eraser: { label: "Eraser", shortcut: "E", icon: Eraser, ...using(eraser) },
    line: { label: "Line", shortcut: "L", icon: Slash, ...using(line) },
    rectangle: { label: "Rectangle", shortcut: "R", icon: Square, ...using(rectangle) },
    ellipse: { label: "Ellipse", shortcut: "O", icon: Circle, ...using(ellipse) },
    flood: { label: "Flood fill", shortcut: "W", icon: PaintBucket, ...using(flood) },
    scatter: { label: "Random fill", shortcut: "C", icon: Dices, ...using(scatter) },
    select: { label: "Select", shortcut: "S", icon: SquareDashed, ...using(select, false) },
    hand: { label: "Move around", shortcut: "H", icon: Hand, ...using(hand, false) },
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

/** The number that `[` and `]` change for the tool in hand. */
export function toolAmount({ tool, settings }: Editor) {
  const { settings: heeded = [], spansCells } = tool.value;
  if (heeded.includes("density")) {
    return { amount: settings.density, unit: "percent", ladder: DENSITIES };
  }
  if (!heeded.includes("size") || (heeded.includes("filled") && settings.filled.value)) return;
  return {
    amount: spansCells ? settings.lineSize : settings.brushSize,
    unit: "size",
    ladder: SIZES,
  };
}

export function settingCommands(editor: Editor) {
  const { square, filled, mirror } = editor.settings;
  const { amount, ladder = [] } = toolAmount(editor) ?? {};
  const steps = rungs(ladder, amount?.value ?? 0, true, (rung) => {
    if (amount) amount.value = rung;
  });
  const index = MIRRORS.findIndex((choice) => choice.mirror === mirror.value);
  const { label, icon } = MIRRORS[index] ?? MIRRORS[0];
  return {
    less: { label: "Smaller or sparser", shortcut: "[", icon: Minus, ...steps.down },
    more: { label: "Larger or denser", shortcut: "]", icon: Plus, ...steps.up },
    square: { label: "Square tip", shortcut: "Shift+B", icon: SquarePen, ...toggling(square) },
    filled: { label: "Filled", shortcut: "Shift+F", icon: Contrast, ...toggling(filled) },
    mirror: {
      label,
      shortcut: "Shift+M",
      icon,
      selected: mirror.value !== undefined,
      run: () => (mirror.value = MIRRORS[(index + 1) % MIRRORS.length]?.mirror),
    },
  } satisfies Record<string, Command>;
}

export function draftCommands(editor: Editor) {
  const { draft, session } = editor;
  const disabled = !session.canPaint.value;
  return {
    draft: {
      label: "Draft",
      shortcut: "D",
      icon: Ghost,
      disabled,
      selected: draft.isOn.value,
      run() {
        editor.finishGesture();
        editor.landDraft();
        draft.isOn.value = !draft.isOn.value;
      },
    },
    land: {
      label: "Land the draft",
      shortcut: "Enter",
      icon: Check,
      disabled: disabled || draft.steps.value.length === 0,
      run() {
        editor.finishGesture();
        editor.landDraft();
      },
    },
    discard: {
      label: "Discard the draft",
      shortcut: "Esc",
      icon: X,
      disabled: !draft.isOn.value,
      run: () => draft.discard(),
    },
  } satisfies Record<string, Command>;
}

/** In place of the mouse button. */
export function cursorCommands({ keyCursor }: Editor) {
  return {
    press: { label: "Click at the cursor", shortcut: "X", run: () => keyCursor.press() },
    hold: { label: "Start or end a drag", shortcut: "Z", run: () => keyCursor.holdOrRelease() },
  } satisfies Record<string, Command>;
}
