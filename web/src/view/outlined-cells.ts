import { alignedTo, wholeOf } from "../protocol/area";
import type { Area } from "../protocol/generated";
import { visibleCells } from "./camera";
import type { Viewport } from "./viewport";

/** The box of an endless world moves in steps of about this many pixels. */
const STEP_PX = 1024;

/**
 * The cells under the box in which marks are placed: the world, or of an endless one a little more
 * than the screen shows, as CSS rounds large lengths.
 */
export function outlinedCells({ world, camera, screen }: Viewport): Area {
  if (!world.value.endless) return wholeOf(world.value);
  const step = 2 ** Math.ceil(Math.log2(STEP_PX / camera.value.scale));
  return alignedTo(visibleCells(camera.value, world.value, screen.value), step);
}
