// How a goal stands, as a bar and in words.

import type { Goal, GoalProgress } from "../protocol/generated";
import { clamp } from "../protocol/geometry";
import { cellsInWords } from "../protocol/text";

/**
 * From 0 to 1. A goal that has to last fills with time. One that has to be reached fills as its
 * count gets there from `firstCount`, the count before the run.
 */
export function fillOf(goal: Goal, now: GoalProgress, generation: number, firstCount: number) {
  if (now.state === "met") return 1;
  const end = goal.until ?? goal.at;
  if (typeof end === "number") return clamp(generation / Math.max(end, 1), 0, 1);
  const miss = (count: number) =>
    Math.max((goal.at_least ?? 0) - count, count - (goal.at_most ?? count), 0);
  return miss(firstCount) === 0 ? 0 : clamp(1 - miss(now.count) / miss(firstCount), 0, 1);
}

/** What went wrong with a goal that failed in this generation. */
export function failureInWords(goal: Goal, count: number, generation: number): string {
  const { species, zone, at_least, at_most } = goal;
  const place = zone ? ` in ${zone}` : "";
  const when = `In generation ${generation.toLocaleString()}`;
  const wasDeadline = typeof goal.by === "number";
  const opening = wasDeadline ? `Time ran out. ${when}` : when;
  if (count === 0) return `${opening} there was no ${species}${place}.`;
  const found = `${opening} there ${count === 1 ? "was" : "were"} ${cellsInWords(count)} of ${species}${place}`;
  if (count < (at_least ?? 0)) return `${found}. You need ${at_least}.`;
  return at_most === 0 ? `${found}.` : `${found}. The most allowed is ${at_most}.`;
}
