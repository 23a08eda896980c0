// Where a lifted selection lies as it is dragged and turned.

import { reachOf } from "../protocol/area";
import type { Area } from "../protocol/generated";
import { clamp, type Point, type World } from "../protocol/geometry";
import { type Orientation, turnedPart, turnedSize } from "../protocol/orientation";
import { shiftedArea } from "../protocol/origin";

/**
 * The box `from`, moved by whole cells and turned about its middle. Half a cell is rounded towards
 * the box before the turn, so that it comes back after four, also if it is put down after each.
 */
export function turnedInPlace(from: Area, by: Point, orientation: Orientation): Area {
  const size = turnedSize(from, orientation);
  const half = (difference: number) => Math.trunc(difference / 2);
  const corner = {
    x: from.x + half(from.width - size.width),
    y: from.y + half(from.height - size.height),
  };
  return shiftedArea({ ...corner, ...size }, by);
}

/** Where the part `bounds` of an upright pattern lies, when the pattern is turned to fill `box`. */
export function boundsIn(box: Area, bounds: Area, orientation: Orientation): Area {
  const part = turnedPart(bounds, turnedSize(box, orientation), orientation);
  return shiftedArea(part, [box.x, box.y]);
}

/** How far cells must move to lie in the world. Along a side on which they cannot, they stay. */
export function pushInside({ x, y, width, height }: Area, world: World): Point {
  const reach = reachOf(world);
  const push = (at: number, length: number, room: number) =>
    length > room ? 0 : clamp(at, 0, room - length) - at;
  return [push(x - reach.x, width, reach.width), push(y - reach.y, height, reach.height)];
}
