import { expect, test } from "vitest";
import { lineOf } from "../../src/overview/population-graph";
import { formatShort } from "../../src/ui/common/format";
import { type Jump, jumpOver, stepsFrom } from "../../src/world/jumps";
import { Track } from "../../src/world/track";

const FAR = 2 ** 52 - 2;
const JUMPS: Jump[] = [
  [2, 1e9],
  [1e9 + 1, FAR],
];
const SHOWN = [0, 1, 2, 1e9, 1e9 + 1, FAR, FAR + 1, FAR + 2];

test("a jump counts as one step, forwards and back", () => {
  for (const [from, generation] of SHOWN.entries()) {
    expect(SHOWN.map((_, to) => stepsFrom(JUMPS, generation, to - from))).toEqual(SHOWN);
    expect(jumpOver(JUMPS, generation)).toBeUndefined();
  }
  expect(jumpOver(JUMPS, 3)).toEqual([2, 1e9]);
});

test("the timeline has a place for each moment that can be shown, and for no other", () => {
  const mark = { gesture: 1, generation: 2, name: "", color: "", text: "", sweeping: true };
  const history = { oldest: 0, newest: FAR + 2, marks: [mark], last_edit: 0, jumps: JUMPS };
  const track = new Track(history, 0);
  const moments = Array.from({ length: track.length }, (_, place) => track.momentAt(place));
  expect(moments.map((moment) => moment?.generation)).toEqual([0, 1, 2, ...SHOWN.slice(2, -1)]);
  expect(moments.map((moment) => track.placeOf(moment))).toEqual([...moments.keys()]);
});

test("a jump leaves room in the population graph for the counts around it", () => {
  const history = [0, 5, 10, 1e9, 1e9 + 5].map((generation) => ({ generation, counts: [0, 10] }));
  expect(lineOf(history, 1, 10)).toBe("0.0,0.0 7.7,0.0 15.4,0.0 92.3,0.0 100.0,0.0");
});

test("a long count is cut to three digits, and never rounded up", () => {
  const counts = [999_999, 1_999_999, 1e12, 2 ** 52];
  expect(counts.map(formatShort)).toEqual(["999,999", "1.99M", "1T", "4.5e15"]);
});
