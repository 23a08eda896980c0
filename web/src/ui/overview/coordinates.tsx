import type { ReadonlySignal } from "@preact/signals";
import type { Palette } from "../../protocol/generated";
import { contains, type Point } from "../../protocol/geometry";
import type { Scene } from "../../world/scene";

interface Props {
  scene: Scene;
  palette: Palette;
  pointedAt: ReadonlySignal<Point | undefined>;
}

/** The cell under the pointer, with its species if that is known, or else the size of the world. */
export function Coordinates({ scene, palette, pointedAt }: Props) {
  const cell = pointedAt.value;
  const { width, height } = scene.bounds.value ?? scene.size.value;
  const isEndless = scene.size.value.endless;

  if (!cell || !contains(scene.size.value, cell)) {
    return (
      <p class="coordinates note">
        {!isEndless
          ? `${width} × ${height} cells`
          : scene.bounds.value
            ? `Cells span ${width.toLocaleString()} × ${height.toLocaleString()}`
            : "Endless"}
      </p>
    );
  }
  const number = scene.speciesAt(cell);
  return (
    <p class="coordinates">
      <span>
        x {cell[0]}, y {cell[1]}
      </span>{" "}
      {number !== undefined && <span class="species-name">{palette.species[number]?.name}</span>}
    </p>
  );
}
