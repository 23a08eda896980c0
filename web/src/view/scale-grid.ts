// The faint grid of an endless world, without which empty space would show no scale and no motion.

import { alignedTo } from "../protocol/area";
import type { Point } from "../protocol/geometry";
import { type Camera, fromWorld, type Rect } from "./camera";

const NARROWEST_PX = 72;

/** How many cells lie between its lines. `ratio` is device pixels for each CSS pixel. */
export function gridSpacing({ scale }: Camera, ratio: number): number {
  // A small home area can fill a large screen, and lines must not cut through its cells.
  return Math.max(2 ** Math.ceil(Math.log2((NARROWEST_PX * ratio) / scale)), 1);
}

export function drawScaleGrid(
  context: CanvasRenderingContext2D,
  camera: Camera,
  visible: Rect,
  ratio: number,
): void {
  const spacing = gridSpacing(camera, ratio);
  const { x, y, width, height } = alignedTo(visible, spacing);
  const pixel = (place: Point) =>
    fromWorld(camera, place).map((at) => Math.round(at) + 0.5) as Point;
  const line = (from: Point, to: Point) => {
    context.beginPath();
    context.moveTo(...pixel(from));
    context.lineTo(...pixel(to));
    context.stroke();
  };
  context.strokeStyle = "rgb(110 120 145 / 0.11)";
  context.lineWidth = 1;
  for (let at = x; at <= x + width; at += spacing) line([at, y], [at, y + height]);
  for (let at = y; at <= y + height; at += spacing) line([x, at], [x + width, at]);
}
