import { effect } from "@preact/signals";
import { isOn } from "../browser/view-settings";
import type { Editor } from "../editor/editor";
import { MAX_GENERATION, MAX_STEP } from "../protocol/generated";
import { jumpOver } from "../world/jumps";
import type { Session } from "../world/session";
import type { TypedGenerations } from "./generation-text";

/** Up to here the world steps, so that the timeline can show every generation on the way. */
export const LONGEST_STEP = 1000;
/** A game cannot jump. */
const FURTHEST_IN_GAME = 10 * MAX_STEP;

export function countsFromEdit({ world }: Session): boolean {
  return isOn("countFromEdit") && !world.value?.game;
}

/** The generation that this page calls 0. */
export function firstCounted(session: Session): number {
  return countsFromEdit(session) ? (session.rewind.history.value?.last_edit ?? 0) : 0;
}

/** Shows this player the past, or takes the world ahead for everyone. It throws a sentence to show. */
export function goTo(editor: Editor, { amount, isRelative }: TypedGenerations): void {
  const { session } = editor;
  const { rewind } = session;
  const zero = firstCounted(session);
  const target = amount + (isRelative ? rewind.generation : zero);
  const ahead = target - rewind.present.value;
  if (target < rewind.oldest) {
    const oldest = (rewind.oldest - zero).toLocaleString();
    throw new Error(`The timeline only reaches back to generation ${oldest}.`);
  }
  const jump = jumpOver(rewind.jumps, target);
  if (jump) {
    const [from, to] = jump.map((generation) => (generation - zero).toLocaleString());
    throw new Error(`The world jumped from ${from} to ${to}, so nothing between can be shown.`);
  }
  if (ahead > 0) {
    const whyNot = whyNotGoAhead(session, ahead);
    if (whyNot) throw new Error(whyNot);
    const isFromNow = isRelative && !rewind.inPast.value;
    void goAhead(session, () => (isFromNow ? amount : target - rewind.present.value));
  }
  if (ahead < 0) editor.showTimeline(true);
  rewind.goTo(ahead < 0 ? { generation: target } : undefined);
}

function whyNotGoAhead(session: Session, ahead: number): string | undefined {
  if (!session.isLive.value) return "The server cannot be reached.";
  if (session.role.value === "viewer" || session.world.value?.game === "match")
    return "That is in the future, and you cannot step this world. Try a selection privately.";
  if (session.world.value?.game && ahead > FURTHEST_IN_GAME)
    return `A challenge steps at most ${FURTHEST_IN_GAME.toLocaleString()} generations at a time.`;
  if (session.rewind.present.value + ahead > MAX_GENERATION)
    return `That is too far. The last generation is 2^52, or ${MAX_GENERATION.toLocaleString()}.`;
  if (session.world.value?.busy?.cancellable) return "Another jump is under way.";
  return session.whyDenied("pause");
}

/** It pauses first, since only then is it known how far there is to go. */
async function goAhead(session: Session, distance: () => number): Promise<void> {
  if (!session.world.value?.paused) session.submit({ type: "pause", paused: true });
  await allAnswered(session);
  const generations = distance();
  if (generations > LONGEST_STEP && !session.world.value?.game) {
    session.submit({ type: "jump", generations });
    return;
  }
  for (let left = generations; left > 0; left -= MAX_STEP)
    session.submit({ type: "step", generations: Math.min(left, MAX_STEP) });
}

async function allAnswered({ outbox }: Session): Promise<void> {
  let stop = () => {};
  await new Promise<void>((resolve) => {
    stop = effect(() => void (outbox.unanswered.value.length === 0 && resolve()));
  });
  stop();
}
