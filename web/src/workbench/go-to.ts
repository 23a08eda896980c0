import { effect } from "@preact/signals";
import { isOn } from "../browser/view-settings";
import type { Editor } from "../editor/editor";
import { MAX_STEP } from "../protocol/generated";
import type { Session } from "../world/session";
import type { TypedGenerations } from "./generation-text";

const FURTHEST_AHEAD = 10 * MAX_STEP;

export function countsFromEdit({ world }: Session): boolean {
  return isOn("countFromEdit") && !world.value?.game;
}

/** The generation that this page calls 0. */
export function firstCounted(session: Session): number {
  return countsFromEdit(session) ? (session.rewind.history.value?.last_edit ?? 0) : 0;
}

/** Shows this player the past, or steps the world for everyone. It throws a sentence to show. */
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
  if (ahead > 0) {
    const whyNot = whyNotStep(session, ahead);
    if (whyNot) throw new Error(whyNot);
    void stepTo(session, target);
  }
  if (ahead < 0) editor.showTimeline(true);
  rewind.goTo(ahead < 0 ? { generation: target } : undefined);
}

function whyNotStep(session: Session, ahead: number): string | undefined {
  if (!session.isLive.value) return "The server cannot be reached.";
  if (session.role.value === "viewer" || session.world.value?.game === "match")
    return "That is in the future, and you cannot step this world. Try a selection privately.";
  if (ahead > FURTHEST_AHEAD)
    return `The world steps at most ${FURTHEST_AHEAD.toLocaleString()} generations at a time.`;
  return session.whyDenied("pause");
}

/** It pauses first, since only then is it known how far there is to go. */
async function stepTo(session: Session, target: number): Promise<void> {
  if (!session.world.value?.paused) session.submit({ type: "pause", paused: true });
  await allAnswered(session);
  for (let left = target - session.rewind.present.value; left > 0; left -= MAX_STEP)
    session.submit({ type: "step", generations: Math.min(left, MAX_STEP) });
}

async function allAnswered({ outbox }: Session): Promise<void> {
  let stop = () => {};
  await new Promise<void>((resolve) => {
    stop = effect(() => void (outbox.unanswered.value.length === 0 && resolve()));
  });
  stop();
}
