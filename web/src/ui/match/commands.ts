import {
  Check,
  Eye,
  EyeOff,
  Maximize,
  Pause,
  Pencil,
  Play,
  RotateCcw,
  ZoomIn,
} from "lucide-preact";
import type { Command } from "../../commands/command";
import type { MatchView } from "./match-view";

/** For a player with a seat, until the match is over. */
export function planningCommands(view: MatchView) {
  const { editor, lookAhead, wantsWholeArena } = view;
  const { session, draft, drawing, toolbox } = editor;
  const { match, team, plan } = session.game;
  const isPlanning = match.value?.phase === "planning" || match.value?.phase === "waiting";
  const disabled = !isPlanning || !team.value || !session.isLive.value;
  // The plan on show may not have caught up with what was just drawn.
  const isBehind = () => session.outbox.unanswered.value.length > 0;
  const getReady = () => {
    toolbox.finishGesture();
    if (draft.isOn.value) drawing.toggleDraft();
    lookAhead.stop();
    if (team.value?.cells === 0 && plan.value?.spent === 0 && !isBehind())
      view.isAskedAboutEmptyPlan.value = true;
    else drawing.queue.add(() => void session.submit({ type: "ready" }));
  };
  return {
    look: {
      ...(lookAhead.isOn.value
        ? { label: "Back to plan", icon: EyeOff, run: () => lookAhead.stop() }
        : { label: "Look ahead", icon: Eye, run: () => void lookAhead.start() }),
      shortcut: "Space",
      disabled,
    },
    ready: {
      ...(team.value?.ready && isPlanning
        ? { label: "Not ready", icon: Pencil, run: () => session.submit({ type: "reset" }) }
        : { label: "Ready", icon: Check, run: getReady }),
      shortcut: "Shift+D",
      disabled,
    },
    zoom: {
      ...(wantsWholeArena.value
        ? { label: "Zoom to my ground", icon: ZoomIn }
        : { label: "Show the whole arena", icon: Maximize }),
      disabled: !session.canPaint.value || lookAhead.isOn.value,
      run: () => (wantsWholeArena.value = !wantsWholeArena.value),
    },
  } satisfies Record<string, Command>;
}

export function endCommands({ editor: { session } }: MatchView) {
  const { rewind, game, isLive } = session;
  const replay = () => {
    if (!rewind.moment.value) rewind.goTo({ generation: game.match.value?.first_generation ?? 0 });
    rewind.play(true);
  };
  return {
    replay: {
      ...(rewind.playing.value
        ? { label: "Pause", icon: Pause, run: () => rewind.play(false) }
        : { label: "Replay", icon: Play, run: replay }),
      shortcut: "Space",
      disabled: !isLive.value,
    },
    rematch: {
      label: "Rematch",
      icon: RotateCcw,
      shortcut: "Shift+D",
      disabled: !isLive.value || game.team.value?.ready !== false,
      run: () => session.submit({ type: "rematch" }),
    },
  } satisfies Record<string, Command>;
}

export function matchCommands(view: MatchView): Command[] {
  if (view.editor.session.game.match.value?.phase === "over")
    return Object.values(endCommands(view));
  const { look, ready } = planningCommands(view);
  return [look, ready];
}
