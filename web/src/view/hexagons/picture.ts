import { areaBetween, overlap } from "../../protocol/area";
import type { Point } from "../../protocol/geometry";
import { type Camera, fromWorld, type Rect, toWorld } from "../camera";
import { slant, traceSpan } from "./paths";

/** Smaller or more cells than this are drawn as slanted squares, which look much the same. */
const SMALLEST_SCALE = 6;
const MOST_CELLS = 60_000;
/** A thin gap shows the shape of hexagons of one colour. */
export const FILLED_SHARE = 0.93;

const squares = document.createElement("canvas");

/** Draws on a 2D canvas, as hexagons, the cells in `area` that `paint` draws as squares. */
export function drawAsHexagons(
  context: CanvasRenderingContext2D,
  camera: Camera,
  area: Rect,
  paint: (context: CanvasRenderingContext2D, camera: Camera) => void,
): void {
  const [left, top] = toWorld(camera, [0, 0]).map(Math.floor) as Point;
  const [right, bottom] = toWorld(camera, [context.canvas.width, context.canvas.height]).map(
    Math.ceil,
  ) as Point;
  const cells = overlap(area, areaBetween([left - 1, top - 1], [right, bottom]));
  if (!cells) return;
  // One picture of it all, since slanted pictures of its parts would show where they meet.
  const scale = Math.min(camera.scale, 1);
  const [width, height] = [Math.ceil(cells.width * scale), Math.ceil(cells.height * scale)];
  [squares.width, squares.height] = [width, height];
  const scratch = squares.getContext("2d", { willReadFrequently: true });
  if (!scratch) return;
  scratch.imageSmoothingEnabled = false;
  paint(scratch, { x: -cells.x * scale, y: -cells.y * scale, scale });

  if (camera.scale < SMALLEST_SCALE || width * height > MOST_CELLS) {
    slant(context, camera, cells);
    context.imageSmoothingEnabled = camera.scale < 2;
    context.drawImage(squares, 0, 0, width / scale, height / scale);
    context.resetTransform();
    return;
  }
  const { data } = scratch.getImageData(0, 0, width, height);
  const pixels = new Uint32Array(data.buffer);
  let inUse = 0;
  pixels.forEach((pixel, at) => {
    if (pixel === 0) return;
    const [left, y] = [cells.x + (at % width), cells.y + Math.floor(at / width)];
    const [across] = fromWorld(camera, [left, y]);
    if (across < -camera.scale || across > context.canvas.width + camera.scale) return;
    if (pixel !== inUse) context.fillStyle = `rgb(${data.subarray(4 * at, 4 * at + 3)})`;
    inUse = pixel;
    context.beginPath();
    traceSpan(context, camera, { y, left, right: left + 1 }, FILLED_SHARE);
    context.fill();
  });
}
