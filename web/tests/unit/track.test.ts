import { expect, test } from "vitest";
import type { History } from "../../src/protocol/generated";
import { editsAround, justBefore, Track } from "../../src/world/track";

/** With an edit in each of these generations, numbered from 1. */
function history(oldest: number, newest: number, edits: number[]): History {
  const author = { name: "Ada", color: "#ffffff", text: "painted", sweeping: false };
  const marks = edits.map((generation, index) => ({ gesture: index + 1, generation, ...author }));
  return { oldest, newest, marks };
}

test("a short track has a place for every moment, in order, and ends in the present", () => {
  const track = new Track(history(3, 6, [4, 4, 6]), 0);
  const moments = Array.from({ length: track.length + 1 }, (_, place) => track.momentAt(place));
  expect(moments).toEqual([
    { generation: 3 },
    { generation: 4, before: 1 },
    { generation: 4, before: 2 },
    { generation: 4 },
    { generation: 5 },
    { generation: 6, before: 3 },
    undefined,
  ]);
  expect(moments.map((moment) => track.placeOf(moment))).toEqual([0, 1, 2, 3, 4, 5, 6]);
});

test("the edits of a paused world lie apart, however long it ran before", () => {
  const track = new Track(history(0, 60_000, [60_000, 60_000, 60_000]), 0);
  expect(track.marks.map(({ place }) => place)).toEqual([60_000, 61_000, 62_000]);
  expect(track.momentAt(61_999)).toEqual({ generation: 60_000, before: 2 });
});

test("many edits leave most of the track to the generations", () => {
  const track = new Track(history(0, 6000, Array(200).fill(100)), 0);
  expect(track.length).toBe(9000);
});

test("a span leaves out what is older", () => {
  const track = new Track(history(0, 100, [10, 95]), 90);
  expect(track.marks.map(({ gesture }) => gesture)).toEqual([2]);
  expect(track.momentAt(0)).toEqual({ generation: 90 });
  expect(track.placeOf({ generation: 10 })).toBe(0);
});

test("the previous and next edit are found within a generation too", () => {
  const { marks } = history(0, 9, [2, 5, 5]);
  const [first, second, third] = marks.map(justBefore);
  expect(editsAround(marks, undefined)).toEqual({ previous: third });
  expect(editsAround(marks, { generation: 5 })).toEqual({ previous: third });
  expect(editsAround(marks, second)).toEqual({ previous: first, next: third });
  expect(editsAround(marks, { generation: 1 })).toEqual({ next: first });
});
