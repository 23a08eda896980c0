import type { ComponentChildren } from "preact";
import { toElement } from "../../view/camera";
import { outlinedCells } from "../../view/outlined-cells";
import type { Viewport } from "../../view/viewport";
import type { Scene } from "../../world/scene";

interface Props {
  scene: Scene;
  viewport: Viewport;
  children?: ComponentChildren;
}

/**
 * A box over the `outlinedCells`. What is in it is placed by `--cell`, the width of one cell. Among
 * hexagons it is slanted with all that is in it, and the transform `--upright` undoes that for text.
 */
export function Outline({ scene, viewport, children }: Props) {
  const camera = viewport.camera.value;
  const world = scene.size.value;
  const { x, y, width, height } = toElement(camera, outlinedCells(viewport));
  const px = (devicePixels: number) => `${devicePixels / viewport.screen.value.ratio}px`;
  const box = { left: px(x), top: px(y), width: px(width), height: px(height) };
  return (
    <div
      class="outline"
      data-hexagonal={camera.hexagonal}
      data-endless={world.endless}
      role="img"
      aria-label={`The world, ${world.endless ? "endless" : `${world.width} by ${world.height} cells`}`}
      style={{ ...box, "--cell": px(camera.scale) }}
    >
      {children}
    </div>
  );
}
