import type { Editor } from "../editor/editor";
import { SWEEPING_POWERS } from "../protocol/generated";
import { CONTROLS } from "../protocol/generated-controls";
import { editsAround } from "../world/track";
import { type Command, unlessDenied } from "./command";

export function undoCommands(editor: Editor) {
  const { session } = editor;
  const { no_undo, no_redo } = session.undoState.value ?? {};
  const asking = (type: "undo" | "redo", deniedReason?: string | null) => ({
    disabled: !session.canEdit.value,
    deniedReason: deniedReason ?? undefined,
    run() {
      editor.toolbox.finishGesture();
      session.submit({ type });
    },
  });
  const undoing = undoLocally(editor) ?? asking("undo", no_undo);
  return {
    undo: { ...CONTROLS.undo, ...undoing },
    redo: { ...CONTROLS.redo, ...asking("redo", no_redo) },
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
    ...CONTROLS.timeline,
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
