import { expect, test } from "vitest";
import type { Moment } from "../../src/protocol/generated";
import { editsAround, Track } from "../../src/world/track";
import { cases } from "./vectors";

interface Case {
  history: { oldest: number; newest: number; edits: number[] };
  since: number;
  length: number;
  marks: number[];
  moment_at: { place: number; moment: Moment | null }[];
  place_of: { place: number; moment: Moment | null }[];
  edits_around: Record<"moment" | "previous" | "next", Moment | null>[];
}

test.each(cases<Case>("track"))("$name", ({ history, ...given }) => {
  const author = { name: "", color: "", text: "", sweeping: false };
  const marks = history.edits.map((generation, at) => ({ gesture: at + 1, generation, ...author }));
  const track = new Track({ ...history, marks, last_edit: 0 }, given.since);
  expect([track.length, track.marks.map(({ place }) => place)]).toEqual([
    given.length,
    given.marks,
  ]);
  for (const { place, moment } of given.moment_at) {
    expect(track.momentAt(place) ?? null).toEqual(moment);
  }
  for (const { place, moment } of given.place_of) {
    expect(track.placeOf(moment ?? undefined)).toBe(place);
  }
  for (const { moment, ...expected } of given.edits_around) {
    const { previous = null, next = null } = editsAround(marks, moment ?? undefined);
    expect({ previous, next }).toEqual(expected);
  }
});
