import { expect, test } from "vitest";
import { draggedArea, movedArea, squareAround } from "../../src/plots/claim-area";
import { costOf, refilled } from "../../src/plots/paint-supply";
import { covers, encloses, wholeOf } from "../../src/protocol/area";
import { spansOutside } from "../../src/protocol/spans-outside";

const WORLD = { width: 100, height: 60 };

test("a dragged plot keeps its first corner, and stays within the world and the limit", () => {
  expect(draggedArea([9, 9], [5, 7], WORLD, 64)).toEqual({ x: 5, y: 7, width: 5, height: 3 });
  expect(draggedArea([0, 0], [39, 39], WORLD, 64)).toEqual({ x: 0, y: 0, width: 8, height: 8 });
  for (const limit of [1, 7, 64, 1000, Infinity]) {
    for (let x = -20; x < 130; x += 7) {
      for (let y = -20; y < 90; y += 5) {
        const area = draggedArea([50, 30], [x, y], WORLD, limit);
        expect(area.width * area.height).toBeLessThanOrEqual(limit);
        expect(encloses(wholeOf(WORLD), area) && covers(area, [50, 30])).toBe(true);
      }
    }
  }
});

test("a clicked or moved plot stays within the world", () => {
  expect(squareAround([99, 0], WORLD, 70)).toEqual({ x: 92, y: 0, width: 8, height: 8 });
  expect(squareAround([50, 30], WORLD, Infinity)).toEqual({ x: 35, y: 15, width: 30, height: 30 });
  const area = { x: 5, y: 5, width: 10, height: 10 };
  expect(movedArea(area, [-9, 99], WORLD)).toEqual({ ...area, x: 0, y: 50 });
});

test("a stroke goes around plots", () => {
  const rows = [0, 1, 2].map((y) => ({ y, left: 0, right: 10 }));
  const plots = [
    { x: 3, y: 1, width: 4, height: 2 },
    { x: 7, y: 2, width: 9, height: 1 },
  ];
  expect(spansOutside(rows, plots)).toEqual([
    { y: 0, left: 0, right: 10 },
    { y: 1, left: 0, right: 3 },
    { y: 1, left: 7, right: 10 },
    { y: 2, left: 0, right: 3 },
  ]);
});

test("paint refills up to a full meter", () => {
  const budget = { cells: 100, per_second: 2 };
  expect([0, 1500, 60_000].map((ms) => refilled(10, ms, budget))).toEqual([10, 13, 100]);
});

test("a cell is charged once, and only if it changes", () => {
  const spans = [0, 2].map((left) => ({ y: 0, left, right: left + 4 }));
  expect(costOf(spans, ([x]) => x !== 0, 100)).toBe(5);
});
