import { overlap } from "../protocol/area";
import { CHUNK_SIDE, chunkArea, chunksIn } from "../protocol/chunks";
import type { Area } from "../protocol/generated";
import { EMPTY, toCells } from "../protocol/planes";
import type { Patch } from "../protocol/rle";
import type { Scene } from "./scene";

/** A copy of the cells on show in an area that the scene knows. */
export function patchOf(scene: Pick<Scene, "planes">, area: Area): Patch {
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
  return { width, height, cells };
}
