import { signal } from "@preact/signals";
import { expect, test } from "vitest";
import type { Point } from "../../src/protocol/geometry";
import { type Course, isMissing, placeAt } from "../../src/view/ships/course";
import { Pace } from "../../src/view/ships/pace";
import { boxAround, objectNear } from "../../src/view/ships/sighting";

const GLIDER = "1,0 2,1 0,2 1,2 2,2".split(" ").map((it) => it.split(",").map(Number) as Point);
const COURSE: Course = {
  generation: 100,
  cells: GLIDER,
  box: boxAround(GLIDER),
  period: 4,
  displacement: [1, 1],
};
const TORUS = { width: 64, height: 64 };

function sceneOf(generation: number, cells: Point[], size = TORUS) {
  return {
    generation: signal(generation),
    size: signal(size),
    viewPane: { level: 0, x: 0, y: 0, columns: 1, rows: 1 },
    shownAt: (cell: Point) => Number(cells.map(String).includes(String(cell))),
  };
}

function gliderAt(by: number): Point[] {
  return GLIDER.map(([x, y]) => [(x + by) % 64, (y + by) % 64]);
}

test("pointing near a ship picks its cells, and not its neighbour's", () => {
  const cells = [...GLIDER, ...gliderAt(8)];
  expect(objectNear(cells, [-3, 1], 8).toSorted()).toEqual(GLIDER.toSorted());
  expect(objectNear(cells, [-30, 1], 8)).toEqual([]);
});

test("a ship's place moves evenly, back in time too, and comes round a torus", () => {
  expect(placeAt(COURSE, 101)).toEqual([1.75, 1.75]);
  expect(placeAt(COURSE, 0)).toEqual([-23.5, -23.5]);
  expect(placeAt(COURSE, 100 + 4 * 64 * 1e6 + 4, TORUS)).toEqual([2.5, 2.5]);
});

test("a ship is found across the seam of a torus, and missed once a cell of it is gone", () => {
  const generation = 100 + 4 * 63;
  expect(isMissing(COURSE, sceneOf(generation, gliderAt(63)), TORUS)).toBe(false);
  expect(isMissing(COURSE, sceneOf(generation, gliderAt(63).slice(1)), TORUS)).toBe(true);
});

test("in another phase any cell near its place will do", () => {
  expect(isMissing(COURSE, sceneOf(141, [[11, 12]]))).toBe(false);
  expect(isMissing(COURSE, sceneOf(141, [[40, 12]]))).toBe(true);
});

test("cells that have not arrived do not lose a ship, but a border does", () => {
  expect(isMissing(COURSE, sceneOf(4100, [], { width: 4096, height: 4096 }))).toBe(false);
  expect(isMissing(COURSE, sceneOf(4100, []))).toBe(true);
});

test("neither one jump nor a burst of frames changes the pace", () => {
  const pace = new Pace({ generation: 0, time: 0 });
  for (const [generation, time] of [
    [2, 200],
    [4, 400],
    [5, 401],
    [6, 402],
    [1e6, 600],
  ]) {
    pace.see({ generation, time });
    if (time >= 400) expect(pace.rate).toBe(10);
  }
});
