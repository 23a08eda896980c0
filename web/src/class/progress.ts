// What the teacher's page reads from the results.

import type { ClassResults, PupilResult, WorldStatus } from "../protocol/generated";

export function hasWon({ world }: PupilResult): boolean {
  return typeof world?.attempt?.best === "number";
}

/** Such as "25 pupils · 12 have won · 1 has handed in". */
export function summaryOf({ assignment, pupils }: ClassResults): string {
  if (pupils.length === 0) return "No pupils yet";
  const have = (some: PupilResult[]) => `${some.length} ${some.length === 1 ? "has" : "have"}`;
  return [
    `${pupils.length} ${pupils.length === 1 ? "pupil" : "pupils"}`,
    ...(assignment.challenge ? [`${have(pupils.filter(hasWon))} won`] : []),
    `${have(pupils.filter(({ pupil }) => pupil.handed_in))} handed in`,
  ].join(" · ");
}

/** Cells can be moved without changing any count, but only by somebody who is there. */
export function mayLookDifferent(before: WorldStatus, now: WorldStatus): boolean {
  return now.players > 0 || JSON.stringify(before) !== JSON.stringify(now);
}
