import type { Paint, Size } from "../protocol/generated";
import { CHUNK_CELLS, CHUNK_SIDE, type ChunkId, chunkId } from "../protocol/geometry";
import { strokeSpans } from "../protocol/stroke";

interface Stroke {
  species: number;
  chunks: Set<ChunkId>;
}

/** The player's own strokes, from when they are made until the server has answered them. */
export class Prediction {
  private readonly strokes = new Map<number, Stroke>();
  /** For each cell of a touched chunk, the `seq` of the last stroke over it, or 0. */
  private readonly layers = new Map<ChunkId, Uint32Array>();

  /** Returns the chunks that now look different. */
  add(seq: number, paint: Paint, world: Size): ChunkId[] {
    const chunks = new Set<ChunkId>();
    for (const { y, left, right } of strokeSpans(paint, world)) {
      const rowStart = (y % CHUNK_SIDE) * CHUNK_SIDE;
      for (let edge = left - (left % CHUNK_SIDE); edge < right; edge += CHUNK_SIDE) {
        const id = chunkId(edge / CHUNK_SIDE, Math.floor(y / CHUNK_SIDE));
        const from = Math.max(left - edge, 0);
        const to = Math.min(right - edge, CHUNK_SIDE);
        this.layer(id).fill(seq, rowStart + from, rowStart + to);
        chunks.add(id);
      }
    }
    this.strokes.set(seq, { species: paint.species, chunks });
    return [...chunks];
  }

  /** Drops the strokes that were answered, and returns the chunks that they lay on. */
  settle(answered: (seq: number) => boolean): ChunkId[] {
    const uncovered: ChunkId[] = [];
    for (const [seq, { chunks }] of this.strokes) {
      if (!answered(seq)) continue;
      this.strokes.delete(seq);
      uncovered.push(...chunks);
    }
    const waiting = [...this.strokes.values()];
    for (const id of uncovered) {
      if (!waiting.some(({ chunks }) => chunks.has(id))) this.layers.delete(id);
    }
    return uncovered;
  }

  /** Paints the waiting strokes onto a chunk's cells, where nothing stands for empty space. */
  paintOver(id: ChunkId, cells: Uint8Array | undefined): Uint8Array | undefined {
    const layer = this.layers.get(id);
    if (!layer) return cells;
    const painted = cells ?? new Uint8Array(CHUNK_CELLS);
    layer.forEach((seq, index) => {
      const stroke = seq !== 0 && this.strokes.get(seq);
      if (stroke) painted[index] = stroke.species;
    });
    return painted;
  }

  private layer(id: ChunkId): Uint32Array {
    const layer = this.layers.get(id) ?? new Uint32Array(CHUNK_CELLS);
    this.layers.set(id, layer);
    return layer;
  }
}
