// Everything that a key or a button does. The keyboard, the tooltips and the help all read this.

import {
  Brush,
  CircleQuestionMark,
  Hand,
  type LucideIcon,
  Menu,
  Minus,
  Pause,
  Play,
  Plus,
  Scan,
  StepForward,
  Trash,
  ZoomIn,
  ZoomOut,
} from "lucide-preact";
import { type Shortcut, speciesShortcut } from "../input/shortcut";
import { MAX_BRUSH, MAX_SPEED } from "../protocol/generated";
import { sightCommands } from "../sight/commands";
import type { Editor } from "./editor";
import { momentCommands, rewindCommands, timelineToggle, undoCommands } from "./history-commands";
import { brush, hand, type Tool } from "./tools";

export interface Command {
  label: string;
  shortcut?: Shortcut;
  icon?: LucideIcon;
  disabled?: boolean;
  /**
   * Why the server last said that it would refuse this. The command looks disabled but still
   * runs, as that may be out of date, and a refusal gives the reason too.
   */
  obstacle?: string;
  /** For a command that is one of several choices. */
  selected?: boolean;
  run(): void;
}

const SPEEDS = [1, 2, 4, 8, 15, 30, 60, 120, 250, 500, MAX_SPEED];
const BRUSH_SIZES = [1, 2, 3, 5, 8, 12, 16, 24, 32, 48, MAX_BRUSH];

/** Commands that move a value one rung down or up a ladder. */
function rungs(ladder: number[], value: number, allowed: boolean, set: (value: number) => void) {
  const moveTo = (rung: number | undefined) => ({
    disabled: !allowed || rung === undefined,
    run: () => set(rung ?? value),
  });
  return {
    down: moveTo(ladder.findLast((rung) => rung < value)),
    up: moveTo(ladder.find((rung) => rung > value)),
  };
}

/** These change the world for everyone. */
export function worldCommands({ session }: Editor) {
  const { paused = false, speed = 0 } = session.world.value ?? {};
  const disabled = !session.canEdit.value;
  const speeds = rungs(SPEEDS, speed, !disabled, (speed) =>
    session.submit({ type: "speed", speed }),
  );
  const step = () => {
    if (!paused) session.submit({ type: "pause", paused: true });
    session.submit({ type: "step", generations: 1 });
  };
  return {
    pause: {
      label: paused ? "Play" : "Pause",
      shortcut: "Space",
      icon: paused ? Play : Pause,
      disabled,
      run: () => session.submit({ type: "pause", paused: !paused }),
    },
    step: { label: "Step one generation", shortcut: "N", icon: StepForward, disabled, run: step },
    slower: { label: "Slower", shortcut: ",", icon: Minus, ...speeds.down },
    faster: { label: "Faster", shortcut: ".", icon: Plus, ...speeds.up },
    clear: {
      label: "Clear the world",
      shortcut: "Esc",
      icon: Trash,
      disabled,
      run: () => session.submit({ type: "clear" }),
    },
  } satisfies Record<string, Command>;
}

export function toolCommands(editor: Editor) {
  const canPaint = editor.session.canPaint.value;
  const choose = (tool: Tool) => ({
    selected: editor.tool.value === tool,
    run() {
      editor.chosenTool.value = tool;
    },
  });
  const sizes = rungs(BRUSH_SIZES, editor.brushSize.value, canPaint, (size) => {
    editor.brushSize.value = size;
  });
  return {
    brush: { label: "Brush", shortcut: "B", icon: Brush, disabled: !canPaint, ...choose(brush) },
    hand: { label: "Move around", shortcut: "H", icon: Hand, ...choose(hand) },
    smaller: { label: "Smaller brush", shortcut: "[", icon: Minus, ...sizes.down },
    larger: { label: "Larger brush", shortcut: "]", icon: Plus, ...sizes.up },
  } satisfies Record<string, Command>;
}

export function viewCommands(editor: Editor) {
  const { viewport } = editor;
  const openHelp = () => editor.open("help");
  return {
    zoomIn: { label: "Zoom in", shortcut: "+", icon: ZoomIn, run: () => viewport.zoomStep(1) },
    zoomOut: { label: "Zoom out", shortcut: "-", icon: ZoomOut, run: () => viewport.zoomStep(-1) },
    fit: { label: "Fit the world", shortcut: "F", icon: Scan, run: () => viewport.fit() },
    menu: { label: "Menu", shortcut: "M", icon: Menu, run: () => editor.open("world") },
    help: { label: "Keys and rules", shortcut: "?", icon: CircleQuestionMark, run: openHelp },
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
    run() {
      editor.species.value = number;
      if (editor.chosenTool.value === hand) editor.chosenTool.value = brush;
    },
  }));
}

/** The commands that every world has, under the headings and in the order of the help. */
export function commandGroups(editor: Editor): Record<string, Command[]> {
  const all = (...groups: Record<string, Command>[]) => groups.flatMap(Object.values<Command>);
  return {
    "For everyone": all(worldCommands(editor), undoCommands(editor)),
    "Tools and view": all(toolCommands(editor), viewCommands(editor)),
    Seeing: all(sightCommands(editor.sight)),
    "The past": [timelineToggle(editor), ...all(rewindCommands(editor), momentCommands(editor))],
  };
}

/** Commands may share a key if they are never enabled together. */
export function allCommands(editor: Editor): Command[] {
  return [...Object.values(commandGroups(editor)).flat(), ...speciesCommands(editor)];
}
