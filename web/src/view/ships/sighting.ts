// Picks a spaceship's cells out of the world.

import { areaBetween, around, grown } from "../../protocol/area";
import type { Area } from "../../protocol/generated";
import { distance, type Point } from "../../protocol/geometry";
import { EMPTY_SPACE } from "../../protocol/planes";
import type { Patch } from "../../protocol/rle";

/** Cells this far apart are taken for parts of one object, as a ship's sparks lie a little off. */
const WIDEST_GAP = 3;

/** The cells that are not empty in the patch of `area`. */
export function cellsOf({ width, cells }: Patch, area: Area): Point[] {
  const found: Point[] = [];
  cells.forEach((species, at) => {
    if (species !== EMPTY_SPACE)
      found.push([area.x + (at % width), area.y + Math.floor(at / width)]);
  });
  return found;
}

/** The cells that hang together with the one nearest to `place`, if that is within `reach`. */
export function objectNear(cells: Point[], place: Point, reach: number): Point[] {
  const [nearest] = cells
    .filter((cell) => distance(cell, place) <= reach)
    .sort((a, b) => distance(a, place) - distance(b, place));
  if (!nearest) return [];
  const others = new Set(cells.map(String));
  others.delete(String(nearest));
  const object = [nearest];
  for (const cell of object) {
    const near = grown(areaBetween(cell, cell), WIDEST_GAP);
    for (let y = near.y; y < near.y + near.height; y++) {
      for (let x = near.x; x < near.x + near.width; x++) {
        if (others.delete(String([x, y]))) object.push([x, y]);
      }
    }
  }
  return object;
}

/** There must be at least one. */
export function boxAround(cells: Point[]): Area {
  return cells.map((cell) => areaBetween(cell, cell)).reduce((box, cell) => around(box, cell));
}

/** The patch of `area`, with all but these cells emptied. */
export function withOnly(patch: Patch, area: Area, kept: Point[]): Patch {
  const cells = new Uint8Array(patch.cells.length);
  for (const [x, y] of kept) {
    const at = (y - area.y) * patch.width + x - area.x;
    cells[at] = patch.cells[at] ?? EMPTY_SPACE;
  }
  return { ...patch, cells };
}
