import type { Editor } from "../editor/editor";
import type { Advanced } from "../editor/floating";
import { runExperiment } from "../net/experiments";
import { wholeOf } from "../protocol/area";
import type { Area, Figure } from "../protocol/generated";
import { UPRIGHT } from "../protocol/orientation";
import { shiftedArea } from "../protocol/origin";
import { pastable } from "./pastable";

/** The generation in which each pattern was first advanced, so that it rolls the same each time. */
const starts = new WeakMap<object, number>();

/**
 * Shows the floating pattern as it will be after some more generations, or fewer if `by` is
 * negative. It lifts the selection to get one. The world stays as it is.
 */
export function advance(editor: Editor, by: number): void {
  const { floating, drawing, session } = editor;
  if (!floating.lift()) return;
  floating.advancing++;
  drawing.queue.add(async () => {
    await advanceNow(editor, by).catch(({ message }: Error) => session.toasts.warn(message));
    floating.advancing = Math.max(floating.advancing - 1, 0);
  });
}

async function advanceNow(editor: Editor, by: number): Promise<void> {
  const { floating } = editor;
  const [stamp, box] = [floating.firstStamp.value, floating.firstBox.value];
  if (!stamp || !box) return;
  const orientation = floating.orientation.value;
  const generations = Math.max((floating.advanced.value?.generations ?? 0) + by, 0);
  const advanced = generations > 0 ? await workOut(editor, stamp, box, generations) : undefined;
  if (floating.firstStamp.value !== stamp) return;
  if (floating.orientation.value !== orientation) return advanceNow(editor, by);
  floating.advanced.value = advanced;
}

/** It runs as it is turned, since some rules tell up from down. */
async function workOut(
  { session, floating }: Editor,
  stamp: Advanced["stamp"],
  { x, y }: Area,
  generations: number,
): Promise<Advanced> {
  const from = starts.get(stamp) ?? session.scene.generation.value;
  starts.set(stamp, from);
  const how = { replace: false, ...floating.orientation.value };
  const figures: Figure[] = [{ type: "paste", pattern: stamp.pattern, at: [x, y], ...how }];
  const run = await runExperiment(session.worldId, { figures, open: true, from, generations });
  const ghost = run.frames[0]?.ghost;
  if (!ghost || !run.pattern)
    throw new Error(`Nothing is left of it in generation ${generations.toLocaleString()}.`);
  const pattern = await pastable(session.worldId, run.pattern, stamp.pattern);
  return {
    generations,
    stamp: { pattern, ghost: { ...ghost, area: wholeOf(ghost.area) } },
    bounds: shiftedArea(ghost.area, [-x, -y]),
    orientation: UPRIGHT,
  };
}
