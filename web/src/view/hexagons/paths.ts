import { middleOfCell, type Point } from "../../protocol/geometry";
import type { Span } from "../../protocol/stroke";
import { type Camera, fromWorld, HEXAGON_ROW, type Rect } from "../camera";

/** From a hexagon's middle to its top, in cells. */
const RADIUS = 0.5 / HEXAGON_ROW;

/** Adds the outline of a row of hexagons to the path. A lone one may be shrunk to a `share`. */
export function traceSpan(path: CanvasPath, camera: Camera, { y, left, right }: Span, share = 1) {
  const [x, middle] = fromWorld(camera, middleOfCell([left, y]));
  const size = camera.scale * share;
  const corner = (step: number, side: number): Point => [
    x + ((step - 1) * size) / 2,
    middle + side * size * RADIUS * (step % 2 === 1 ? 1 : 0.5),
  ];
  const steps = 2 * (right - left);
  path.moveTo(...corner(0, -1));
  for (let step = 1; step <= steps; step++) path.lineTo(...corner(step, -1));
  for (let step = steps; step >= 0; step--) path.lineTo(...corner(step, 1));
  path.lineTo(...corner(0, -1));
}

/**
 * From now on, what is drawn in cells lands where the camera shows them. They are counted from the
 * corner of `from`, as a canvas rounds large numbers.
 */
export function slant(context: CanvasTransform, camera: Camera, from: Rect): void {
  const [{ scale }, [x, y]] = [camera, fromWorld(camera, [from.x, from.y])];
  context.setTransform(scale, 0, -scale / 2, scale * HEXAGON_ROW, x, y);
}
