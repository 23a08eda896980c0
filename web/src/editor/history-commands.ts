import {
  ChevronFirst,
  ChevronLast,
  GitFork,
  History,
  Pause,
  Play,
  Radio,
  Redo2,
  RotateCcw,
  StepBack,
  StepForward,
  Undo2,
} from "lucide-preact";
import { editsAround } from "../world/track";
import type { Command } from "./command";
import type { Editor } from "./editor";

export function undoCommands(editor: Editor) {
  const { session } = editor;
  const { no_undo, no_redo } = session.undoState.value ?? {};
  const asking = (type: "undo" | "redo", obstacle?: string | null) => ({
    disabled: !session.canEdit.value,
    obstacle: obstacle ?? undefined,
    run() {
      editor.finishGesture();
      session.submit({ type });
    },
  });
  const undoing = undoLocally(editor) ?? asking("undo", no_undo);
  return {
    undo: { label: "Undo", shortcut: "Ctrl+Z", icon: Undo2, ...undoing },
    redo: { label: "Redo", shortcut: "Ctrl+Shift+Z", icon: Redo2, ...asking("redo", no_redo) },
  } satisfies Record<string, Command>;
}

/** What has not reached the world yet is the latest thing that the player did. */
function undoLocally({ floating, draft, session }: Editor) {
  if (!session.canPaint.value) return undefined;
  if (floating.pattern.value?.origin) return { run: () => floating.dismiss() };
  return draft.steps.value.length > 0 ? { run: () => draft.dropLast() } : undefined;
}

export function timelineToggle(editor: Editor): Command {
  const isOpen = editor.timelineIsOpen.value;
  return {
    label: "Timeline",
    shortcut: "T",
    icon: History,
    selected: isOpen,
    run: () => editor.showTimeline(!isOpen),
  };
}

/** These move through the past, for this player alone. */
export function rewindCommands(editor: Editor) {
  const { rewind, isLive } = editor.session;
  const moment = rewind.moment.value;
  const playing = rewind.playing.value;
  const marks = (editor.timelineIsOpen.value && rewind.history.value?.marks) || [];
  const { previous, next } = editsAround(marks, moment);
  const move = (possible: unknown, run: () => void) => ({
    disabled: !possible || !isLive.value,
    run,
  });
  const stepBack = () => {
    editor.showTimeline(true);
    rewind.step(-1);
  };
  return {
    previousEdit: {
      label: "Previous edit",
      shortcut: "J",
      icon: ChevronFirst,
      ...move(previous, () => rewind.goTo(previous)),
    },
    back: {
      label: "Back one generation",
      shortcut: "P",
      icon: StepBack,
      ...move(rewind.generation > rewind.oldest, stepBack),
    },
    play: {
      label: playing ? "Pause the past" : "Play the past",
      shortcut: "Space",
      icon: playing ? Pause : Play,
      ...move(moment, () => rewind.play(!playing)),
    },
    forward: {
      label: "Forward one generation",
      shortcut: "N",
      icon: StepForward,
      ...move(moment, () => rewind.step(moment?.before === undefined ? 1 : 0)),
    },
    nextEdit: {
      label: "Next edit",
      shortcut: "K",
      icon: ChevronLast,
      ...move(moment, () => rewind.goTo(next)),
    },
    live: {
      label: "Return to live",
      shortcut: "Esc",
      icon: Radio,
      ...move(moment, () => rewind.goTo()),
    },
  } satisfies Record<string, Command>;
}

/** What can be made of the moment on show. */
export function momentCommands(editor: Editor) {
  const { session } = editor;
  const moment = session.rewind.moment.value;
  return {
    fork: {
      label: "Fork",
      shortcut: "Y",
      icon: GitFork,
      disabled: !editor.timelineIsOpen.value,
      run: () => editor.errands.fork(moment ?? {}),
    },
    restore: {
      label: "Restore for everyone",
      shortcut: "U",
      icon: RotateCcw,
      disabled: !moment || session.role.value === "viewer",
      run() {
        if (moment) session.submit({ type: "restore", ...moment });
        session.rewind.goTo();
      },
    },
  } satisfies Record<string, Command>;
}
