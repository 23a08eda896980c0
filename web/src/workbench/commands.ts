import type { Signal } from "@preact/signals";
import {
  ArrowDownToLine,
  ChevronLeft,
  ChevronRight,
  ChevronsRight,
  Hash,
  Minus,
  Pause,
  Play,
  Plus,
  ScanSearch,
  Shrink,
  SkipBack,
  StepBack,
  StepForward,
  TestTubeDiagonal,
  X,
} from "lucide-preact";
import { type Command, stepCommands, unlessDenied } from "../commands/command";
import type { Editor } from "../editor/editor";
import { SPEEDS } from "../protocol/generated";
import { shiftedArea } from "../protocol/origin";
import { boundsOf } from "../world/patch";
import { advance } from "./advance";
import type { Identifier } from "./identifier";
import type { Trial } from "./trial";
import type { Trying } from "./trying";

/** A faster trial would ask the server more than twice a second. */
const TRIAL_SPEEDS = SPEEDS.filter((speed) => speed <= 120);

/** What a dialog asks a number for. */
export type NumberQuestion = "go to" | "go to in trial" | "advance";

interface Parts {
  editor: Editor;
  trying: Trying;
  identifier: Identifier;
  question: Signal<NumberQuestion | undefined>;
}

export function workbenchCommands({ editor, trying, identifier, question }: Parts) {
  const { session, selection, floating, copier, drawing, toolbox } = editor;
  const cannotAdvance = !copier.hasSomething.value || !session.canPaint.value;
  const reset = () => {
    toolbox.finishGesture();
    drawing.queue.add(() => void session.submit({ type: "reset" }));
  };
  return {
    tryIt: {
      label: "Try it privately",
      icon: TestTubeDiagonal,
      shortcut: "Shift+X",
      disabled: !session.isLive.value || session.trial.value !== undefined,
      run: () => trying.start(),
    },
    reset: {
      label: "Reset to the last edit",
      icon: SkipBack,
      shortcut: "Shift+Z",
      disabled: !session.canEdit.value || !!session.world.value?.game,
      run: reset,
    },
    goTo: {
      label: "Go to a generation",
      icon: Hash,
      shortcut: "Shift+J",
      run: () => (question.value = session.trial.value ? "go to in trial" : "go to"),
    },
    advance: {
      label: "Advance one generation",
      icon: ChevronRight,
      shortcut: ">",
      disabled: cannotAdvance,
      run: () => advance(editor, 1),
    },
    retreat: {
      label: "Advance one less",
      icon: ChevronLeft,
      shortcut: "<",
      disabled: !floating.pattern.value || (!floating.advanced.value && floating.advancing === 0),
      run: () => advance(editor, -1),
    },
    advanceBy: {
      label: "Advance by a number",
      icon: ChevronsRight,
      shortcut: "Shift+N",
      disabled: cannotAdvance,
      run: () => (question.value = "advance"),
    },
    shrink: {
      label: "Shrink to fit",
      icon: Shrink,
      shortcut: "Shift+Y",
      disabled: !selection.area.value,
      run: () => shrinkSelection(editor),
    },
    identify: {
      label: "Identify",
      icon: ScanSearch,
      shortcut: "Shift+Q",
      disabled: !copier.hasSomething.value,
      run: () => identifier.ask(),
    },
  } satisfies Record<string, Command>;
}

function shrinkSelection({ selection }: Editor): void {
  const area = selection.area.value;
  selection.read((patch) => {
    const bounds = boundsOf(patch);
    if (area && bounds && selection.area.value === area)
      selection.set(shiftedArea(bounds, [area.x, area.y]));
  });
}

/** These have the keys that otherwise act on the shared world. */
export function trialCommands({ editor, trying }: Parts, trial: Trial) {
  const { session, floating, toolbox, drawing } = editor;
  // A stroke or a lifted selection belongs to the generation that is being left.
  const afterEdits = (run: () => void) => () => {
    toolbox.finishGesture();
    if (floating.lifted.value) floating.place();
    drawing.queue.add(run);
  };
  const isAtStart = trial.generation.value === 0;
  const playing = trial.playing.value;
  const speeds = stepCommands(TRIAL_SPEEDS, trial.speed.value, true, (speed) => {
    trial.speed.value = speed;
  });
  const cannotLand = session.canPaintWorld.value
    ? undefined
    : "You cannot change this world now. You can select the cells and copy them.";
  return {
    reset: {
      label: trial.resetGeneration.value > 0 ? "Back to the edit before" : "Back to the start",
      icon: SkipBack,
      shortcut: "Shift+Z",
      disabled: isAtStart,
      run: afterEdits(() => trial.goTo(trial.resetGeneration.value)),
    },
    back: {
      label: "Step the trial back",
      icon: StepBack,
      shortcut: "P",
      disabled: isAtStart,
      run: afterEdits(() => trial.goTo(trial.generation.value - 1)),
    },
    play: {
      ...(playing
        ? { label: "Pause the trial", icon: Pause }
        : { label: "Play the trial", icon: Play }),
      shortcut: "Space",
      run: afterEdits(() => trial.play(!trial.playing.value)),
    },
    forward: {
      label: "Step the trial forward",
      icon: StepForward,
      shortcut: "N",
      run: afterEdits(() => trial.goTo(trial.generation.value + 1)),
    },
    slower: { label: "Slow the trial down", icon: Minus, shortcut: ",", ...speeds.down },
    faster: { label: "Speed the trial up", icon: Plus, shortcut: ".", ...speeds.up },
    land: {
      label: "Land it",
      icon: ArrowDownToLine,
      shortcut: floating.pattern.value ? undefined : "Enter",
      run: () => trying.land(),
      ...unlessDenied(cannotLand, session),
    },
    putAway: {
      label: "Put the trial away",
      icon: X,
      shortcut: "Esc",
      run: () => trying.askToPutAway(),
    },
  } satisfies Record<string, Command>;
}
