import { nothingInDraft } from "../editor/drawing";
import type { Editor } from "../editor/editor";
import type { UndoTarget } from "../editor/undo-history";
import { SWEEPING_POWERS } from "../protocol/generated";
import { CONTROLS } from "../protocol/generated-controls";
import { editsAround } from "../world/track";
import { type Command, unlessDenied } from "./command";
import { worldCommands } from "./world";

export function undoCommands({ session, drawing, floating, toolbox }: Editor) {
  const { no_undo, no_redo } = session.undoState.value ?? {};
  const reversing = (type: "undo" | "redo", target: UndoTarget, refusal?: string | null) => ({
    disabled: !(target === "world" ? session.canEdit : session.canPaint).value,
    deniedReason: { world: refusal ?? undefined, draft: undefined, nothing: nothingInDraft(type) }[
      target
    ],
    run() {
      toolbox.finishGesture();
      drawing[type]();
    },
  });
  const trial = session.trial.value;
  const inTrial = (isPossible?: boolean) =>
    trial && { disabled: !isPossible, deniedReason: undefined };
  const { undoTarget, redoTarget } = drawing.history;
  // What has not been put down yet is the latest thing that the player did.
  const undoing =
    floating.lifted.value && session.canPaint.value
      ? { run: () => floating.dismiss() }
      : { ...reversing("undo", undoTarget.value, no_undo), ...inTrial(trial?.canUndo.value) };
  return {
    undo: { ...CONTROLS.undo, ...undoing },
    redo: {
      ...CONTROLS.redo,
      ...reversing("redo", redoTarget.value, no_redo),
      ...inTrial(trial?.canRedo.value),
    },
  } satisfies Record<string, Command>;
}

/** Once the past has run out, these come before the commands that have the same keys for everyone. */
export function endOfPastKeys(editor: Editor): Command[] {
  const { session, endOfPast } = editor;
  const { step, pause } = worldCommands(editor);
  const disabled = !endOfPast.wasVisited.value || session.rewind.moment.value !== undefined;
  const hint = (how: string) => session.toasts.hint(`This is the present. ${how}`);
  const pauseOrWait = () => {
    if (endOfPast.holdsSpaceBack()) hint("Wait two seconds, and Space acts for everyone.");
    else if (!pause.disabled) pause.run();
  };
  return [
    { ...step, disabled, run: () => hint("Close the timeline, and N steps for everyone.") },
    { ...pause, disabled, run: pauseOrWait },
  ];
}

export function timelineToggle(editor: Editor): Command {
  const isOpen = editor.timelineIsOpen.value;
  return {
    ...CONTROLS.timeline,
    selected: isOpen,
    disabled: editor.session.trial.value !== undefined,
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
    previousEdit: { ...CONTROLS.previousEdit, ...move(previous, () => rewind.goTo(previous)) },
    back: { ...CONTROLS.back, ...move(rewind.generation > rewind.oldest, stepBack) },
    play: {
      ...(playing ? CONTROLS.pausePast : CONTROLS.playPast),
      ...move(moment, () => rewind.play(!playing)),
    },
    forward: {
      ...CONTROLS.forward,
      ...move(moment, () => rewind.step(moment?.before === undefined ? 1 : 0)),
    },
    nextEdit: { ...CONTROLS.nextEdit, ...move(moment, () => rewind.goTo(next)) },
    live: { ...CONTROLS.live, ...move(moment, () => rewind.goTo()) },
  } satisfies Record<string, Command>;
}

/** What can be made of the moment on show. */
export function momentCommands(editor: Editor) {
  const { session } = editor;
  const moment = session.rewind.moment.value;
  return {
    fork: {
      ...CONTROLS.fork,
      disabled: !editor.timelineIsOpen.value,
      run: () => editor.tasks.fork(moment ?? {}),
    },
    restore: {
      ...CONTROLS.restore,
      disabled: !moment || session.role.value === "viewer",
      run() {
        if (moment) session.submit({ type: "restore", ...moment });
        session.rewind.goTo();
      },
      ...unlessDenied(session.whyDenied(...SWEEPING_POWERS), session),
    },
  } satisfies Record<string, Command>;
}
