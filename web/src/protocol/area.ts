import { type Area, ENDLESS_REACH, type Size } from "./generated";
import { clamp, contains, type Point, type World } from "./geometry";

/** The smallest area that holds both cells. */
export function areaBetween(a: Point, b: Point): Area {
  return {
    x: Math.min(a[0], b[0]),
    y: Math.min(a[1], b[1]),
    width: Math.abs(a[0] - b[0]) + 1,
    height: Math.abs(a[1] - b[1]) + 1,
  };
}

export function wholeOf({ width, height }: Size): Area {
  return { x: 0, y: 0, width, height };
}

/** All the cells that a world can have. */
export function reachOf(world: World): Area {
  const [start, side] = [-ENDLESS_REACH, 2 * ENDLESS_REACH];
  return world.endless ? { x: start, y: start, width: side, height: side } : wholeOf(world);
}

/** The cell of an area that is nearest to `cell`. */
export function nearestIn({ x, y, width, height }: Area, cell: Point): Point {
  return [clamp(cell[0], x, x + width - 1), clamp(cell[1], y, y + height - 1)];
}

/** The smallest area that holds both. */
export function around(a: Area, b = a): Area {
  const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
  const width = Math.max(a.x + a.width, b.x + b.width) - x;
  return { x, y, width, height: Math.max(a.y + a.height, b.y + b.height) - y };
}

export function grown({ x, y, width, height }: Area, across: number, down = across): Area {
  return { x: x - across, y: y - down, width: width + 2 * across, height: height + 2 * down };
}

/** Moves each side outwards to a multiple of `step`. */
export function alignedTo({ x, y, width, height }: Area, step: number): Area {
  const [left, top] = [Math.floor(x / step) * step, Math.floor(y / step) * step];
  const end = (at: number) => Math.ceil(at / step) * step;
  return { x: left, y: top, width: end(x + width) - left, height: end(y + height) - top };
}

export function middleOf({ x, y, width, height }: Area): Point {
  return [x + width / 2, y + height / 2];
}

export function covers(area: Area, [x, y]: Point): boolean {
  return contains(area, [x - area.x, y - area.y]);
}

export function encloses(outer: Area, inner: Area): boolean {
  const last: Point = [inner.x + inner.width - 1, inner.y + inner.height - 1];
  return covers(outer, [inner.x, inner.y]) && covers(outer, last);
}

/** The cells that are in both, if there are any. */
export function overlap(a: Area, b: Area): Area | undefined {
  const x = Math.max(a.x, b.x);
  const y = Math.max(a.y, b.y);
  const width = Math.min(a.x + a.width, b.x + b.width) - x;
  const height = Math.min(a.y + a.height, b.y + b.height) - y;
  return width > 0 && height > 0 ? { x, y, width, height } : undefined;
}
