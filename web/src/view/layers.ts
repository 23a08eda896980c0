import { encloses, overlap } from "../protocol/area";
import { type ChunkId, chunksIn, paneArea } from "../protocol/chunks";
import type { Area } from "../protocol/generated";
import { EMPTY, type Planes } from "../protocol/planes";
import type { Scene } from "../world/scene";

/** Some cells on the screen, and the chunks of one level that show them. */
export interface Layer {
  level: number;
  cells: Area;
  chunks: Map<ChunkId, Planes>;
}

/** A cached pane with larger dots, in pixels, would flash more than empty space does. */
const LARGEST_STAND_IN_DOT = 12;

/** What to draw, from the bottom: the view's pane, over a cached pane while it leaves a gap. */
export function layersOver(visible: Area, scale: number, scene: Scene): Layer[] {
  const pane = scene.viewPane;
  if (!pane) return [];
  const held = overlap(visible, paneArea(pane));
  const layers = held ? [layerOf(held, pane.level, (id) => scene.planes(id))] : [];
  const image = held && encloses(held, visible) ? undefined : scene.paneCache.over(visible);
  if (!image || scale * 2 ** image.pane.level > LARGEST_STAND_IN_DOT) return layers;
  return [layerOf(visible, image.pane.level, (id) => image.chunks.get(id) ?? EMPTY), ...layers];
}

function layerOf(cells: Area, level: number, planesOf: (id: ChunkId) => Planes): Layer {
  return { level, cells, chunks: new Map(chunksIn(cells, level).map((id) => [id, planesOf(id)])) };
}
