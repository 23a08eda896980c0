import { encloses } from "../protocol/area";
import { type ChunkId, chunksOf, paneArea } from "../protocol/chunks";
import type { Area, Pane } from "../protocol/generated";
import type { Planes } from "../protocol/planes";

interface CachedPane {
  pane: Pane;
  chunks: Map<ChunkId, Planes>;
}

/**
 * What the view last showed at each level: one pane for each. They are out of date, and only stand
 * in for the moment between a pan or zoom and the server's answer to it.
 */
export class PaneCache {
  private readonly byLevel = new Map<number, CachedPane>();

  keep(pane: Pane, planesOf: (id: ChunkId) => Planes): void {
    const earlier = this.byLevel.get(pane.level);
    const isWider = earlier && encloses(paneArea(earlier.pane), paneArea(pane));
    const image = isWider ? earlier : { pane, chunks: new Map() };
    for (const id of chunksOf(pane)) image.chunks.set(id, planesOf(id));
    this.byLevel.set(pane.level, image);
  }

  /** The finest that has all of these cells. */
  over(cells: Area): CachedPane | undefined {
    return [...this.byLevel.values()]
      .sort((a, b) => a.pane.level - b.pane.level)
      .find(({ pane }) => encloses(paneArea(pane), cells));
  }

  clear(): void {
    this.byLevel.clear();
  }
}
