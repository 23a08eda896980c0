import { areaBetween, overlap } from "../protocol/area";
import { CHUNK_SIDE, chunkArea, chunksIn } from "../protocol/chunks";
import type { Area, Ghost } from "../protocol/generated";
import { contains } from "../protocol/geometry";
import { runsOf } from "../protocol/ghost";
import { type Orientation, turnedPart, turnedSize } from "../protocol/orientation";
import { EMPTY, EMPTY_SPACE, toCells } from "../protocol/planes";
import type { Patch } from "../protocol/rle";
import type { Scene } from "./scene";

/** A copy of the cells on show in an area that the scene knows. */
export function patchOf(
  scene: Pick<Scene, "planes"> & Partial<Pick<Scene, "generation">>,
  area: Area,
): Patch {
  const { width, height } = area;
  const cells = new Uint8Array(width * height);
  for (const id of chunksIn(area)) {
    const square = chunkArea(id);
    const part = overlap(area, square);
    const planes = scene.planes(id);
    if (!part || planes === EMPTY) continue;
    const chunk = toCells(planes);
    for (let y = part.y; y < part.y + part.height; y++) {
      const start = (y - square.y) * CHUNK_SIDE + part.x - square.x;
      cells.set(chunk.subarray(start, start + part.width), (y - area.y) * width + part.x - area.x);
    }
  }
  return { width, height, cells, generation: scene.generation?.peek() };
}

/** Changes the patch of `area` as a ghost at full detail would if it landed. */
export function layGhostOver({ cells }: Patch, area: Area, ghost: Ghost): void {
  const { x: left, y: top, width } = ghost.area;
  for (const { start, end, value } of runsOf(ghost)) {
    if (value === 0) continue;
    for (let dot = start; dot < end; dot++) {
      const x = left + (dot % width) - area.x;
      const y = top + Math.floor(dot / width) - area.y;
      if (contains(area, [x, y])) cells[y * area.width + x] = value - 1;
    }
  }
}

/** The smallest part of a patch that holds all its cells, unless it is empty. */
export function boundsOf({ width, height, cells }: Patch): Area | undefined {
  const isCell = (species: number) => species !== EMPTY_SPACE;
  let [left, right, top, bottom] = [width, -1, height, -1];
  for (let y = 0; y < height; y++) {
    const row = cells.subarray(y * width, (y + 1) * width);
    const first = row.findIndex(isCell);
    if (first < 0) continue;
    [left, right] = [Math.min(left, first), Math.max(right, row.findLastIndex(isCell))];
    [top, bottom] = [Math.min(top, y), y];
  }
  return bottom < 0 ? undefined : areaBetween([left, top], [right, bottom]);
}

export function turnedPatch(patch: Patch, orientation: Orientation): Patch {
  const size = turnedSize(patch, orientation);
  const cells = new Uint8Array(patch.cells.length);
  for (const [at, species] of patch.cells.entries()) {
    if (species === EMPTY_SPACE) continue;
    const cell = { x: at % patch.width, y: Math.floor(at / patch.width), width: 1, height: 1 };
    const { x, y } = turnedPart(cell, patch, orientation);
    cells[y * size.width + x] = species;
  }
  return { ...patch, ...size, cells };
}
