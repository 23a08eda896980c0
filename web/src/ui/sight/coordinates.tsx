import type { ReadonlySignal } from "@preact/signals";
import type { Palette } from "../../protocol/generated";
import { cellAt, type Point } from "../../protocol/geometry";
import type { Scene } from "../../world/scene";

interface Props {
  scene: Scene;
  palette: Palette;
  pointedAt: ReadonlySignal<Point | undefined>;
}

/** The cell under the pointer, or else the size of the world. */
export function Coordinates({ scene, palette, pointedAt }: Props) {
  const cell = pointedAt.value && cellAt(pointedAt.value);
  const number = cell && scene.speciesAt(cell);
  const { width, height } = scene.size.value;

  if (!cell || number === undefined) {
    return (
      <p class="coordinates note">
        {width} × {height} cells
      </p>
    );
  }
  return (
    <p class="coordinates">
      <span>
        x {cell[0]}, y {cell[1]}
      </span>{" "}
      <span class="species-name">{palette.species[number]?.name}</span>
    </p>
  );
}
