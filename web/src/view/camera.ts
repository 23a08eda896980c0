import { middleOf, nearestIn, reachOf, wholeOf } from "../protocol/area";
import type { Size } from "../protocol/generated";
import { cellAt, clamp, contains, type Point, type World } from "../protocol/geometry";

/** Where the world lies on the screen, in device pixels. */
export interface Camera {
  /** The top left corner of the cell at 0, 0. It may lie too far away for CSS and shaders. */
  x: number;
  y: number;
  /** Pixels per cell, along a row. */
  scale: number;
  /** Cells are hexagons, and each row lies half a cell further left than the one above. */
  hexagonal?: boolean;
}

type Zoom = Pick<Camera, "scale" | "hexagonal">;

export interface Rect extends Size {
  x: number;
  y: number;
}

/** How far apart rows of hexagons are, in cells. */
export const HEXAGON_ROW = Math.sqrt(3) / 2;
/** Hexagons reach this far beyond the parallelogram of their rows and columns, in cells. */
const HEXAGON_TIP = 1 / 6;

/** The share by which a scale may change to become a whole number. */
const SNAP_TOLERANCE = 0.12;

/** Makes all cells equally wide, where that changes the scale little. */
export function snapScale(scale: number, round = Math.round): number {
  const whole = round(scale);
  return Math.abs(whole - scale) <= SNAP_TOLERANCE * scale ? whole : scale;
}

/** Shows the whole world in the middle of `area`. */
export function fitted(world: Size, area: Rect, hexagonal?: boolean): Camera {
  const { width, height } = extentOf(world, hexagonal);
  const scale = snapScale(Math.min(area.width / width, area.height / height), Math.floor);
  return anchored({ scale, hexagonal }, middleOf(wholeOf(world)), middleOf(area));
}

/** Fills all of `area` with the middle of the world. */
export function covering(world: Size, area: Rect, hexagonal?: boolean): Camera {
  const { width, height } = spanOf({ scale: 1, hexagonal }, area);
  const scale = snapScale(Math.max(width / world.width, height / world.height), Math.ceil);
  return anchored({ scale, hexagonal }, middleOf(wholeOf(world)), middleOf(area));
}

/** The size of the upright box around so many cells, in cell widths. */
export function extentOf({ width, height }: Size, hexagonal?: boolean): Size {
  return hexagonal
    ? { width: width + height / 2, height: height * HEXAGON_ROW }
    : { width, height };
}

/** How many columns and rows some pixels span. */
export function spanOf({ scale, hexagonal }: Zoom, { width, height }: Size): Size {
  return { width: width / scale, height: height / scale / (hexagonal ? HEXAGON_ROW : 1) };
}

/** The camera that shows a `place` in the world at a `pixel`. */
export function anchored({ scale, hexagonal }: Zoom, place: Point, pixel: Point): Camera {
  const [x, y] = fromWorld({ x: 0, y: 0, scale, hexagonal }, place);
  return { x: pixel[0] - x, y: pixel[1] - y, scale, hexagonal };
}

/** Changes the scale, while the cell at `anchor` stays where it is. */
export function zoomed(camera: Camera, scale: number, anchor: Point): Camera {
  return anchored({ ...camera, scale }, toWorld(camera, anchor), anchor);
}

/** Keeps `margin` pixels of the world in `area`, so that it cannot get lost. */
export function keptVisible(camera: Camera, world: World, area: Rect, margin: number): Camera {
  if (world.endless) {
    const middle = toWorld(camera, middleOf(area));
    if (contains(world, middle)) return camera;
    return anchored(camera, nearestIn(reachOf(world), middle), middleOf(area));
  }
  const keep = (at: number, length: number, start: number, room: number) => {
    const overlap = Math.min(margin, length, room);
    return clamp(at, start + overlap - length, start + room - overlap);
  };
  const { scale, hexagonal } = camera;
  const y = keep(camera.y, extentOf(world, hexagonal).height * scale, area.y, area.height);
  // Rows of hexagons begin at different places, so it goes by the row nearest to the middle.
  const [, row] = toWorld({ ...camera, y }, middleOf(area));
  const indent = hexagonal ? (clamp(row, 0, world.height) * scale) / 2 : 0;
  const x = keep(camera.x - indent, world.width * scale, area.x, area.width) + indent;
  return { ...camera, x, y };
}

export function toWorld(camera: Camera, [x, y]: Point): Point {
  const [across, down] = [(x - camera.x) / camera.scale, (y - camera.y) / camera.scale];
  return camera.hexagonal ? [across + down / HEXAGON_ROW / 2, down / HEXAGON_ROW] : [across, down];
}

export function fromWorld(camera: Camera, [x, y]: Point): Point {
  const [across, down] = camera.hexagonal ? [x - y / 2, y * HEXAGON_ROW] : [x, y];
  return [camera.x + across * camera.scale, camera.y + down * camera.scale];
}

/** The cell that is drawn at a place in the world. */
export function cellShownAt({ hexagonal }: Camera, place: Point): Point {
  if (!hexagonal) return cellAt(place);
  // The sides of the hexagons lie on three families of lines. These count the lines crossed.
  const [x, y] = [place[0] - 0.5, place[1] - 0.5];
  const along = (lines: number) => Math.floor((Math.floor(lines) + Math.floor(x + y) + 2) / 3);
  return [along(2 * x - y), along(2 * y - x)];
}

/**
 * The whole pixels that some cells cover. Square neighbours meet with no gap and no overlap.
 * Hexagons get the upright box around them.
 */
export function toScreen(camera: Camera, cells: Rect): Rect {
  const tip = camera.hexagonal ? 2 * HEXAGON_TIP : 0;
  const [left, right] = [cells.x - tip, cells.x + cells.width + tip];
  const [top, bottom] = [cells.y - tip, cells.y + cells.height + tip];
  const pixel = (x: number, y: number) => fromWorld(camera, [x, y]).map(Math.round) as Point;
  const [[x, lowest], [furthest, y]] = [pixel(left, bottom), pixel(right, top)];
  return { x, y, width: furthest - x, height: lowest - y };
}

/** The box of an element over some cells. Among hexagons, the CSS transform `--slant` must follow. */
export function toElement(camera: Camera, cells: Rect): Rect {
  if (!camera.hexagonal) return toScreen(camera, cells);
  const [x, y] = fromWorld(camera, [cells.x, cells.y]);
  return { x, y, width: cells.width * camera.scale, height: cells.height * camera.scale };
}

/** The smallest area with all the cells that are on the screen, if only in part. */
export function visibleCells(camera: Camera, world: World, screen: Size): Rect {
  const tip = camera.hexagonal ? HEXAGON_TIP : 0;
  const [left, top] = toWorld(camera, [0, 0]);
  const [right, bottom] = toWorld(camera, [screen.width, screen.height]);
  const reach = reachOf(world);
  const [endX, endY] = [reach.x + reach.width, reach.y + reach.height];
  const x = clamp(Math.floor(left - tip), reach.x, endX);
  const y = clamp(Math.floor(top - tip), reach.y, endY);
  const width = clamp(Math.ceil(right + tip), x, endX) - x;
  const height = clamp(Math.ceil(bottom + tip), y, endY) - y;
  return { x, y, width, height };
}
