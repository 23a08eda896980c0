import type { Area, Size } from "./generated";
import { contains, type Point } from "./geometry";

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
