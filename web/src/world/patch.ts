import { overlap } from "../protocol/area";
import type { Area } from "../protocol/generated";
import { CHUNK_SIDE, chunkCorner } from "../protocol/geometry";
import type { Patch } from "../protocol/rle";
import { chunksIn } from "../view/camera";
import type { Scene } from "./scene";

/** A copy of the cells on show in an area of the world. */
export function patchOf(scene: Pick<Scene, "cells">, area: Area): Patch {
  const { width, height } = area;
  const cells = new Uint8Array(width * height);
  for (const id of chunksIn(area)) {
    const [left, top] = chunkCorner(id);
    const part = overlap(area, { x: left, y: top, width: CHUNK_SIDE, height: CHUNK_SIDE });
    const chunk = scene.cells(id);
    if (!part || !chunk) continue;
    for (let y = part.y; y < part.y + part.height; y++) {
      const start = (y - top) * CHUNK_SIDE + part.x - left;
      cells.set(chunk.subarray(start, start + part.width), (y - area.y) * width + part.x - area.x);
    }
  }
  return { width, height, cells };
}
