// The server's way of drawing strokes, repeated for previews. docs/protocol.md defines it.

import { reachOf } from "./area";
import {
  MAX_STROKE_LENGTH,
  MAX_STROKE_POINTS,
  type Mirror,
  type Paint,
  type Size,
} from "./generated";
import { contains, type Point, type World } from "./geometry";

/** Cells in one row, from `left` up to but not including `right`. */
export interface Span {
  y: number;
  left: number;
  right: number;
}

/** Only a drag across an endless world is longer. The server refuses it, so its cells are skipped. */
const LONGEST_LINE = 4 * MAX_STROKE_LENGTH;

/** Every cell of the line through `points`. It never moves diagonally, so it holds water. */
export function* lineThrough([first, ...rest]: Point[]): Generator<Point> {
  if (!first) return;
  yield first;
  let [x, y] = first;
  for (const [toX, toY] of rest) {
    const columns = Math.abs(toX - x);
    const rows = Math.abs(toY - y);
    if (columns + rows > LONGEST_LINE) {
      [x, y] = [toX, toY];
      yield [x, y];
      continue;
    }
    for (let i = 0, j = 0; i < columns || j < rows; ) {
      if ((2 * i + 1) * rows < (2 * j + 1) * columns) {
        x += Math.sign(toX - x);
        i++;
      } else {
        y += Math.sign(toY - y);
        j++;
      }
      yield [x, y];
    }
  }
}

/** The rows of a brush, counted from the cell under the pointer. */
function brushSpans(size: number, square: boolean): Span[] {
  const offset = Math.floor((size - 1) / 2);
  const squared = (index: number) => (2 * index + 1 - size) ** 2;
  return Array.from({ length: size }, (_, row) => {
    let inset = 0;
    while (!square && squared(inset) + squared(row) > size * size - size) inset++;
    return { y: row - offset, left: inset - offset, right: size - inset - offset };
  });
}

/**
 * A brush that is round among hexagons. An even size is centred on the corner that a cell shares
 * with those to its right and lower right.
 */
function hexagonalBrushSpans(size: number): Span[] {
  const isEven = 1 - (size % 2);
  const offsets = Array.from({ length: 2 * size + 1 }, (_, at) => at - size);
  return offsets.flatMap((y) => {
    const inside = offsets.filter((x) => {
      const [across, down] = [3 * x - 2 * isEven, 3 * y - isEven];
      return 4 * (across * across + down * down - across * down) <= 9 * size * size;
    });
    const [left] = inside;
    return left === undefined ? [] : { y, left, right: left + inside.length };
  });
}

/** The cells that a stroke covers. Spans may overlap. */
export function strokeSpans(paint: Omit<Paint, "species">, world: World): Span[] {
  const { points, size, square = false, hexagonal, spray, mirror } = paint;
  const brush = hexagonal && !square ? hexagonalBrushSpans(size) : brushSpans(size, square);
  const solid = sweep(brush, points, world);
  const spans = spray === undefined ? solid : solid.flatMap((span) => sprayed(span, spray));
  return mirror ? mirrored(spans, mirror, world) : spans;
}

function sprayed({ y, left, right }: Span, seed: number): Span[] {
  const dots: Span[] = [];
  for (let x = left; x < right; x++) {
    let hash = (Math.imul(x ^ seed, 0x9e3779b1) + y) | 0;
    hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
    hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
    if (hash >>> 29 === 0) dots.push({ y, left: x, right: x + 1 });
  }
  return dots;
}

function mirrored(spans: Span[], mirror: Mirror, { width, height }: Size): Span[] {
  const across = ({ y, left, right }: Span) => ({ y, left: width - right, right: width - left });
  const down = (span: Span) => ({ ...span, y: height - 1 - span.y });
  const wide = mirror === "top-bottom" ? spans : [...spans, ...spans.map(across)];
  return mirror === "left-right" ? wide : [...wide, ...wide.map(down)];
}

function sweep(brush: Span[], points: Point[], world: World): Span[] {
  const spans: Span[] = [];
  const latestInRow = new Map<number, Span>();
  for (const [x, y] of lineThrough(points)) {
    for (const row of brush) {
      const latest = latestInRow.get(y + row.y);
      if (latest && x + row.left <= latest.right && x + row.right >= latest.left) {
        latest.left = Math.min(latest.left, x + row.left);
        latest.right = Math.max(latest.right, x + row.right);
      } else {
        const span = { y: y + row.y, left: x + row.left, right: x + row.right };
        latestInRow.set(span.y, span);
        spans.push(span);
      }
    }
  }
  const reach = reachOf(world);
  return spans
    .map(({ y, left, right }) => ({
      y,
      left: Math.max(left, reach.x),
      right: Math.min(right, reach.x + reach.width),
    }))
    .filter(({ y, left, right }) => left < right && contains(world, [left, y]));
}

/**
 * Cuts a line into pieces that the server accepts: inside the world, and not too long. Each lists
 * all its cells, so it keeps its course and reaches the border exactly where the line crosses it.
 */
export function clipLine(points: Point[], world: World): Point[][] {
  const pieces: Point[][] = [];
  let piece: Point[] = [];
  for (const cell of lineThrough(points)) {
    const inside = contains(world, cell);
    if (inside && piece.push(cell) === 1) pieces.push(piece);
    if (!inside || piece.length === MAX_STROKE_POINTS) piece = [];
  }
  return pieces;
}
