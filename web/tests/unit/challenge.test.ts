import { expect, test } from "vitest";
import { closeUpOf } from "../../src/challenge/close-up";
import {
  boundOf,
  newChallenge,
  withBound,
  withoutZone,
  withTiming,
  withZone,
  withZoneRenamed,
} from "../../src/challenge/draft";
import { failureInWords, fillOf } from "../../src/challenge/goals";
import { cellsInRle } from "../../src/challenge/placed-cells";
import { keepWin, nextChallenge, nextStar, starsFor } from "../../src/challenge/progress";
import { placeNames } from "../../src/challenge/zone-names";
import { mergeEntries } from "../../src/player-file/merge";
import type { Challenge, Goal } from "../../src/protocol/generated";

const AREA = { x: 0, y: 0, width: 2, height: 2 };
const PLAIN = newChallenge("Plain", "life");

test("fewer cells earn more stars", () => {
  const challenge: Challenge = { ...PLAIN, stars: [6, 4] };
  expect([undefined, 7, 6, 5, 4].map((it) => starsFor(challenge, it))).toEqual([0, 1, 2, 2, 3]);
  expect(nextStar(challenge, 7)).toEqual({ cells: 6, stars: 2 });
  expect(nextStar(challenge, 4)).toBeUndefined();
  expect(nextStar({ ...PLAIN, stars: [4, 4] }, 5)).toEqual({ cells: 4, stars: 3 });
});

test("the next challenge is the next one that is not won, also among those that were skipped", () => {
  const challenges = [..."abc"].map((id) => ({ id, creation: null, challenge: PLAIN, goals: [] }));
  const campaign = { chapters: [{ title: "", about: "", challenges }] };
  keepWin("b", 3);
  expect([undefined, "a", "c"].map((id) => nextChallenge(campaign, id)?.id)).toEqual([..."aca"]);
  keepWin("a", 3);
  expect(nextChallenge(campaign, "c")).toBeUndefined();
});

test("a player file adds the better win of each challenge", () => {
  const here = { a: { best: 5, placed: "here" }, b: { best: 2 }, c: { placed: "here" } };
  const brought = { a: { best: 4, placed: "brought" }, b: { best: 3 }, d: { placed: "brought" } };
  expect(mergeEntries({ challenges: here }, { challenges: brought })).toEqual({
    challenges: { a: brought.a, b: here.b, c: here.c, d: brought.d },
  });
});

test("a goal fills with time, or as its count comes closer", () => {
  const fill = (goal: Partial<Goal>, count: number, first: number) =>
    fillOf({ species: "life", ...goal }, { count, state: "open" }, 10, first);
  expect(fill({ at_most: 0, until: 40 }, 0, 0)).toBe(0.25);
  expect(fill({ at_least: 12, by: 40 }, 7, 2)).toBe(0.5);
  expect(fill({ at_most: 0, by: 40 }, 2, 8)).toBe(0.75);
  expect(fill({ at_most: 0, by: 40 }, 20, 8)).toBe(0);
});

test("a failure says what was found, and what was wanted", () => {
  expect(failureInWords({ species: "life", zone: "bay", at_least: 5, by: 9 }, 1, 9)).toBe(
    "Time ran out. In generation 9 there was 1 cell of life in bay. You need 5.",
  );
  expect(failureInWords({ species: "water", at_most: 2, until: 9 }, 3, 4)).toBe(
    "In generation 4 there were 3 cells of water. The most allowed is 2.",
  );
});

test("allowances and goals follow their zones", () => {
  const zonesOf = ({ allow, goals }: Challenge) => [...allow, ...goals].map(({ zone }) => zone);
  const marked = withZone(withZone(PLAIN, AREA), AREA);
  expect(zonesOf(marked)).toEqual(["yard", "target"]);
  expect(zonesOf(withZoneRenamed(marked, "target", " old  town "))).toEqual(["yard", "old town"]);
  expect(zonesOf(withZoneRenamed(marked, "target", "yard"))).toEqual(["yard", "yard 2"]);
  expect(zonesOf(withoutZone(marked, "yard"))).toEqual([undefined, "target"]);
});

test("a goal keeps its numbers when its sentence changes", () => {
  const goal = { species: "life", at_least: 7, at: 20 };
  for (const bound of ["none", "at_most", "at_least", "between"] as const)
    expect(boundOf(withBound(goal, bound))).toBe(bound);
  const changed = withTiming(withBound(goal, "at_most"), "by");
  expect(changed).toEqual({ species: "life", at_most: 7, by: 20 });
});

test("a zone's name does not lie in its neighbour", () => {
  const stacked = [100, 150, 200].map((y) => ({
    name: "pot",
    area: { x: 0, y, width: 50, height: 50 },
  }));
  const names = placeNames(stacked, { x: 0, y: 0, width: 400, height: 400 });
  expect(names.map(({ y }) => y)).toEqual([78, 152, 252]);
});

test("placed cells are read from RLE of two states or more", () => {
  expect(cellsInRle("#C 3o\nx = 20, y = 9, rule = B3/S23\n2$12b2o!\n").join(" ")).toBe("12,2 13,2");
  expect(cellsInRle("x = 9, y = 9, rule = classic\n.D$\nA2.B!").join(" ")).toBe("1,0 0,1 3,1");
});

test("a close-up of the last row leaves room below it for a button", () => {
  const last = { x: 5, y: 39, width: 1, height: 1 };
  const { y, height } = closeUpOf(last, { width: 40, height: 40 }, { width: 280, height: 560 });
  expect(y + height).toBe(42);
});

test("a close-up stays in the world, and centres a side that fits", () => {
  const room = { width: 280, height: 560 };
  expect(closeUpOf(AREA, { width: 40, height: 8 }, room)).toEqual({
    x: 0,
    y: -5,
    width: 10,
    height: 20,
  });
});
