import { ENDLESS_REACH, type Size } from "./generated";

/** `[x, y]` from the top left. */
export type Point = [x: number, y: number];

/** The size of a world. Of an endless one it is only the home area, and cells lie all around it. */
export interface World extends Size {
  endless?: boolean;
}

/** The cell that a point in the world lies in. */
export function cellAt([x, y]: Point): Point {
  return [Math.floor(x), Math.floor(y)];
}

export function middleOfCell([x, y]: Point): Point {
  return [x + 0.5, y + 0.5];
}

export function contains({ width, height, endless }: World, [x, y]: Point): boolean {
  if (endless) return Math.min(x, y) >= -ENDLESS_REACH && Math.max(x, y) < ENDLESS_REACH;
  return x >= 0 && y >= 0 && x < width && y < height;
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

export function clamp(value: number, lowest: number, highest: number): number {
  return Math.min(Math.max(value, lowest), highest);
}

export function isSamePoint(a: Point, b: Point | undefined): boolean {
  return a[0] === b?.[0] && a[1] === b[1];
}
