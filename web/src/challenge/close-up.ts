// On a phone, a whole world has cells too small to tap. These work out where to zoom in.

import { middleOf } from "../protocol/area";
import type { Area, Size } from "../protocol/generated";
import { clamp } from "../protocol/geometry";

/** In CSS pixels. A finger misses smaller cells. */
export const SMALLEST_TAPPED_CELL = 16;
const CLOSE_CELL = 28;
/** The button that zooms out lies over so many rows, and must not hide the world's last ones. */
const COVERED_ROWS = 2;

/** The cells around `picked` that fill `room` at a size that is easy to tap. */
export function closeUpOf(picked: Area, world: Size, room: Size): Area {
  const [x, y] = middleOf(picked);
  const [width, height] = [room.width / CLOSE_CELL, room.height / CLOSE_CELL];
  const start = (middle: number, length: number, side: number) =>
    length >= side ? (side - length) / 2 : clamp(middle - length / 2, 0, side - length);
  const rows = world.height + COVERED_ROWS;
  return { x: start(x, width, world.width), y: start(y, height, rows), width, height };
}
