import type { Span } from "../../protocol/stroke";
import { type Camera, fromWorld, HEXAGON_ROW, type Rect } from "../camera";
import { slant, traceSpan } from "./paths";

/** Repeats a tile of two rows, as stroking every cell would be slow. */
export function drawGrid(
  context: CanvasRenderingContext2D,
  camera: Camera,
  visible: Rect,
  color: string,
): void {
  const tile = document.createElement("canvas");
  const [width, height] = [camera.scale, 2 * HEXAGON_ROW * camera.scale];
  [tile.width, tile.height] = [Math.ceil(width), Math.ceil(height)];
  const lines = tile.getContext("2d");
  if (!lines) return;
  lines.scale(tile.width / width, tile.height / height);
  const atOrigin = { ...camera, x: 0, y: 0 };
  for (const y of [-1, 0, 1, 2]) {
    for (const left of [-1, 0, 1, 2]) traceSpan(lines, atOrigin, { y, left, right: left + 1 });
  }
  lines.strokeStyle = color;
  lines.stroke();

  const pattern = context.createPattern(tile, "repeat");
  if (!pattern) return;
  const [e, f] = fromWorld(camera, [visible.x, visible.y]);
  pattern.setTransform({ a: width / tile.width, d: height / tile.height, e, f });
  slant(context, camera, visible);
  context.beginPath();
  context.rect(0, 0, visible.width, visible.height);
  context.resetTransform();
  context.fillStyle = pattern;
  context.fill();
}

export function drawPreview(
  context: CanvasRenderingContext2D,
  camera: Camera,
  spans: Span[],
  rim: string,
  fill: string,
): void {
  context.save();
  context.beginPath();
  for (const span of spans) traceSpan(context, camera, span);
  context.strokeStyle = rim;
  context.lineWidth = 2.5;
  context.stroke();
  // This leaves only the outer half of the outer lines.
  context.globalCompositeOperation = "destination-out";
  context.fillStyle = "black";
  context.fill();
  context.restore();
  context.fillStyle = fill;
  context.fill();
}
