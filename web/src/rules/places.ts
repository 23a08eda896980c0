// The neighbours that a condition or a swap looks at.

import { type Condition, DIRECTIONS, type Direction, PLACES } from "../protocol/generated";
import { ALL_COUNTS, countsIn, either, writeCounts } from "./counts";

export function placesOf({ among }: Condition): Direction[] {
  return among?.length ? among : DIRECTIONS;
}

export function bitsOf(places: Direction[]): number {
  return places.reduce((bits, place) => bits | (1 << DIRECTIONS.indexOf(place)), 0);
}

/** The neighbours that a ruleset file calls `name`. */
export function placesNamed(name: string): Direction[] {
  const bits = PLACES.find(({ label }) => label === name)?.value ?? 0;
  return DIRECTIONS.filter((_, at) => bits & (1 << at));
}

/** Such as "above or at the sides". */
export function describePlaces(places: Direction[]): string {
  let rest = bitsOf(places);
  const words: string[] = [];
  for (const { value, about } of PLACES) {
    if ((rest & value) !== value) continue;
    rest &= ~value;
    words.push(about);
  }
  return either(words);
}

/** The counts that a condition can meet with the neighbours that it looks at. */
export function possibleCounts(condition: Condition): number[] {
  return ALL_COUNTS.slice(0, placesOf(condition).length + 1);
}

/** "At least one" and "all" keep their meaning when there are more or fewer neighbours to count. */
export function withPlaces(condition: Condition, places: Direction[]): Condition {
  const [old, most] = [countsIn(condition.counts), placesOf(condition).length];
  const moved = { ...condition, among: places.length < DIRECTIONS.length ? places : [] };
  const counts = possibleCounts(moved).filter((count) => old.includes(Math.min(count, most)));
  return { ...moved, counts: writeCounts(counts.length > 0 ? counts : [places.length]) };
}
