import { expect, test } from "vitest";
import type { Size } from "../../src/protocol/generated";
import type { Point } from "../../src/protocol/geometry";
import { clipLine, lineThrough, strokeSpans } from "../../src/protocol/stroke";
import { cases } from "./vectors";

const WORLD = { width: 8, height: 5 };

function drawn(size: number, ...points: Point[]): string[] {
  const rows = Array.from({ length: WORLD.height }, () => Array(WORLD.width).fill("."));
  for (const span of strokeSpans({ points, size }, WORLD)) {
    rows[span.y].fill("#", span.left, span.right);
  }
  return rows.map((row) => row.join(""));
}

test("a line never moves diagonally, and breaks ties downwards", () => {
  expect(drawn(1, [0, 0], [3, 3], [7, 2]).join("\n")).toMatchInlineSnapshot(`
    "#.......
    ##......
    .##..###
    ..####..
    ........"
  `);
});

test("the brush is round, and is cut off at the border", () => {
  expect(drawn(5, [6, 2]).join("\n")).toMatchInlineSnapshot(`
    ".....###
    ....####
    ....####
    ....####
    .....###"
  `);
});

test("a stroke that comes back to a row leaves the gap between", () => {
  expect(drawn(1, [1, 0], [1, 1], [4, 1], [4, 0]).slice(0, 2)).toEqual([".#..#...", ".####..."]);
});

test("an even brush hangs down and to the right", () => {
  expect(drawn(2, [1, 0]).slice(0, 3)).toEqual([".##.....", ".##.....", "........"]);
});

test("clipping keeps exactly the line's cells that are in the world", () => {
  const line: Point[] = [
    [-9, -2],
    [20, 7],
    [3, 30],
    [2, -4],
  ];
  const inside = [...lineThrough(line)].filter(([x, y]) => x >= 0 && y >= 0 && x < 8 && y < 5);
  const pieces = clipLine(line, WORLD);
  expect(pieces).toHaveLength(2);
  expect(pieces.flatMap((piece) => [...lineThrough(piece)])).toEqual(inside);
});

test.each(cases<{ world: Size; path: Point[]; pieces: unknown[] }>("stroke"))("$name", (given) => {
  const pieces = clipLine(given.path, given.world);
  const ends = pieces.map((cells) => ({ from: cells[0], to: cells.at(-1), cells: cells.length }));
  expect(ends).toEqual(given.pieces);
});

test("a square tip fills its box, and a mirror repeats it", () => {
  const corner = { points: [[0, 0]] as Point[], size: 2, square: true };
  expect(strokeSpans({ ...corner, mirror: "left-right" }, WORLD)).toEqual([
    { y: 0, left: 0, right: 2 },
    { y: 1, left: 0, right: 2 },
    { y: 0, left: 6, right: 8 },
    { y: 1, left: 6, right: 8 },
  ]);
  const rows = strokeSpans({ ...corner, mirror: "top-bottom" }, WORLD).map(({ y }) => y);
  expect(rows).toEqual([0, 1, 4, 3]);
});

test("a spray keeps about one cell in eight, and others with another seed", () => {
  const world = { width: 64, height: 64 };
  const dots = (spray: number) =>
    strokeSpans({ points: [[31, 31]], size: 64, square: true, spray }, world);
  expect(dots(0xffff_ffff).length / 64 ** 2).toBeCloseTo(1 / 8, 1);
  expect(dots(1)).not.toEqual(dots(2));
});

test("among hexagons, small brushes are a cell, a triangle and a cell with its six neighbours", () => {
  const rows = (size: number) =>
    strokeSpans({ points: [[3, 2]], size, hexagonal: true }, WORLD).map(
      ({ y, left, right }) => `${y}: ${left}-${right - 1}`,
    );
  expect([1, 2, 3].map(rows)).toEqual([
    ["2: 3-3"],
    ["2: 3-4", "3: 4-4"],
    ["1: 2-3", "2: 2-4", "3: 3-4"],
  ]);
});
