import type { Size } from "../protocol/generated";
import { clamp, type Point } from "../protocol/geometry";

/** Where the world lies on the screen, in device pixels. */
export interface Camera {
  /** The world's top left corner. */
  x: number;
  y: number;
  /** Pixels per cell. */
  scale: number;
}

export interface Rect extends Size {
  x: number;
  y: number;
}

/** The share by which a scale may change to become a whole number. */
const SNAP_TOLERANCE = 0.12;

/** Makes all cells equally wide, where that changes the scale little. */
export function snapScale(scale: number, round = Math.round): number {
  const whole = round(scale);
  return Math.abs(whole - scale) <= SNAP_TOLERANCE * scale ? whole : scale;
}

/** Shows the whole world in the middle of `area`. */
export function fitted(world: Size, area: Rect): Camera {
  const largest = Math.min(area.width / world.width, area.height / world.height);
  return inMiddle(world, area, snapScale(largest, Math.floor));
}

/** Fills all of `area` with the middle of the world. */
export function covering(world: Size, area: Rect): Camera {
  const smallest = Math.max(area.width / world.width, area.height / world.height);
  return inMiddle(world, area, snapScale(smallest, Math.ceil));
}

function inMiddle(world: Size, area: Rect, scale: number): Camera {
  return {
    x: area.x + (area.width - world.width * scale) / 2,
    y: area.y + (area.height - world.height * scale) / 2,
    scale,
  };
}

/** Changes the scale, while the cell at `anchor` stays where it is. */
export function zoomed(camera: Camera, scale: number, anchor: Point): Camera {
  const [x, y] = toWorld(camera, anchor);
  return { x: anchor[0] - x * scale, y: anchor[1] - y * scale, scale };
}

/** Keeps `margin` pixels of the world in `area`, so that it cannot get lost. */
export function keptVisible(camera: Camera, world: Size, area: Rect, margin: number): Camera {
  const keep = (at: number, length: number, start: number, room: number) => {
    const overlap = Math.min(margin, length, room);
    return clamp(at, start + overlap - length, start + room - overlap);
  };
  return {
    x: keep(camera.x, world.width * camera.scale, area.x, area.width),
    y: keep(camera.y, world.height * camera.scale, area.y, area.height),
    scale: camera.scale,
  };
}

export function toWorld(camera: Camera, [x, y]: Point): Point {
  return [(x - camera.x) / camera.scale, (y - camera.y) / camera.scale];
}

export function fromWorld(camera: Camera, [x, y]: Point): Point {
  return [camera.x + x * camera.scale, camera.y + y * camera.scale];
}

/** The whole pixels that some cells cover. Neighbours meet with no gap and no overlap. */
export function toScreen(camera: Camera, cells: Rect): Rect {
  const x = Math.round(camera.x + cells.x * camera.scale);
  const y = Math.round(camera.y + cells.y * camera.scale);
  const right = Math.round(camera.x + (cells.x + cells.width) * camera.scale);
  const bottom = Math.round(camera.y + (cells.y + cells.height) * camera.scale);
  return { x, y, width: right - x, height: bottom - y };
}

/** The cells that are on the screen, if only in part. */
export function visibleCells(camera: Camera, world: Size, screen: Size): Rect {
  const [left, top] = toWorld(camera, [0, 0]);
  const [right, bottom] = toWorld(camera, [screen.width, screen.height]);
  const x = clamp(Math.floor(left), 0, world.width);
  const y = clamp(Math.floor(top), 0, world.height);
  const width = clamp(Math.ceil(right), x, world.width) - x;
  const height = clamp(Math.ceil(bottom), y, world.height) - y;
  return { x, y, width, height };
}
