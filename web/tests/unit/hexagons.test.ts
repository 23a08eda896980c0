import { expect, test } from "vitest";
import { covers, wholeOf } from "../../src/protocol/area";
import { distance, middleOfCell, type Point } from "../../src/protocol/geometry";
import {
  cellShownAt,
  fitted,
  fromWorld,
  keptVisible,
  toScreen,
  toWorld,
  visibleCells,
  zoomed,
} from "../../src/view/camera";

const CAMERA = { x: -130, y: -75, scale: 17, hexagonal: true };
const WORLD = { width: 100, height: 80 };
const SCREEN = { x: 0, y: 0, width: 300, height: 200 };
const NEIGHBOURS: Point[] = [
  [-1, -1],
  [0, -1],
  [-1, 0],
  [1, 0],
  [0, 1],
  [1, 1],
];

const middleOf = (cell: Point) => fromWorld(CAMERA, middleOfCell(cell));

test("all but the upper right and the lower left neighbour are one cell away", () => {
  for (const cell of NEIGHBOURS) expect(distance(middleOf(cell), middleOf([0, 0]))).toBeCloseTo(17);
});

test("each pixel belongs to the nearest hexagon, which is among the visible cells", () => {
  const visible = visibleCells(CAMERA, WORLD, SCREEN);
  for (let x = 0; x <= SCREEN.width; x += 4) {
    for (let y = 0; y <= SCREEN.height; y += 5) {
      const cell = cellShownAt(CAMERA, toWorld(CAMERA, [x, y]));
      const others = NEIGHBOURS.map(([i, j]) =>
        distance([x, y], middleOf([cell[0] + i, cell[1] + j])),
      );
      expect(distance([x, y], middleOf(cell))).toBeLessThanOrEqual(Math.min(...others) + 1e-9);
      expect(covers(visible, cell)).toBe(true);
    }
  }
});

test("the whole parallelogram fits, in the middle", () => {
  const box = toScreen(fitted(WORLD, SCREEN, true), wholeOf(WORLD));
  expect(box.width).toBeGreaterThan(260);
  expect(box.x).toBeGreaterThanOrEqual(0);
  expect(2 * box.x + box.width).toBe(SCREEN.width);
});

test("zooming keeps the place under the pointer", () => {
  const [x, y] = toWorld(CAMERA, [40, 90]);
  expect(toWorld(zoomed(CAMERA, 50, [40, 90]), [40, 90])).toEqual([
    expect.closeTo(x),
    expect.closeTo(y),
  ]);
});

test.each([
  [1, 1],
  [1, -1],
  [-1, 1],
  [-1, -1],
])("no corner of the box hides the world: %d, %d", (i, j) => {
  const kept = keptVisible({ ...CAMERA, x: i * 1e5, y: j * 1e5 }, WORLD, SCREEN, 64);
  const samples = Array.from(
    { length: 600 },
    (_, at): Point => [(at % 30) * 10, Math.floor(at / 30) * 10],
  );
  expect(samples.filter((at) => covers(wholeOf(WORLD), toWorld(kept, at))).length).toBeGreaterThan(
    10,
  );
});
