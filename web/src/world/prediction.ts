import { covers } from "../protocol/area";
import {
  CHUNK_CELLS,
  CHUNK_SIDE,
  type ChunkId,
  chunkAt,
  paneArea,
  withinChunk,
} from "../protocol/chunks";
import type { Area, Paint, Pane } from "../protocol/generated";
import type { Point, World } from "../protocol/geometry";
import {
  PLANE_BYTES,
  type Planes,
  planesFor,
  setSpecies,
  speciesIn,
  trimmed,
} from "../protocol/planes";
import { spansOutside } from "../protocol/spans-outside";
import { strokeSpans } from "../protocol/stroke";

interface Stroke {
  species: number;
  chunks: Set<ChunkId>;
}

/** The strokes on one chunk. */
interface Layer {
  level: number;
  /** For each dot, the `seq` of the last stroke over it, or 0. */
  seqs: Uint32Array;
  painted?: { under: Planes; result: Planes };
}

/** The player's own strokes, from when they are made until the server has answered them. */
export class Prediction {
  private readonly strokes = new Map<number, Stroke>();
  private readonly layers = new Map<ChunkId, Layer>();

  /** Only the part in `pane` is kept, so that memory follows the screen. A stroke may grow. */
  add(seq: number, paint: Paint, world: World, pane: Pane, keptOut: Area[] = []): void {
    const { level } = pane;
    const held = paneArea(pane);
    const chunks = this.strokes.get(seq)?.chunks ?? new Set<ChunkId>();
    for (const { y, left, right } of spansOutside(strokeSpans(paint, world), keptOut)) {
      const rowStart = withinChunk(y >> level) * CHUNK_SIDE;
      const [first, end] = [left >> level, ((right - 1) >> level) + 1];
      for (let edge = first - withinChunk(first); edge < end; edge += CHUNK_SIDE) {
        const cell: Point = [edge << level, y];
        if (!covers(held, cell)) continue;
        const id = chunkAt(cell, level);
        const from = Math.max(first - edge, 0);
        const to = Math.min(end - edge, CHUNK_SIDE);
        this.layerToChange(id, level).seqs.fill(seq, rowStart + from, rowStart + to);
        chunks.add(id);
      }
    }
    this.strokes.set(seq, { species: paint.species, chunks });
  }

  /** Drops the strokes that were answered, and tells whether that uncovers anything. */
  settle(answered: (seq: number) => boolean): boolean {
    const uncovered: ChunkId[] = [];
    for (const [seq, { chunks }] of this.strokes) {
      if (!answered(seq)) continue;
      this.strokes.delete(seq);
      uncovered.push(...chunks);
    }
    const waiting = [...this.strokes.values()];
    for (const id of uncovered) {
      const layer = this.layers.get(id);
      if (layer && waiting.some(({ chunks }) => chunks.has(id))) layer.painted = undefined;
      else this.layers.delete(id);
    }
    return uncovered.length > 0;
  }

  /** A chunk with the waiting strokes on it. */
  paintOver(id: ChunkId, under: Planes): Planes {
    const layer = this.layers.get(id);
    if (!layer) return under;
    if (layer.painted?.under !== under) layer.painted = { under, result: this.paint(layer, under) };
    return layer.painted.result;
  }

  private paint({ level, seqs }: Layer, under: Planes): Planes {
    const highest = Math.max(0, ...Array.from(this.strokes.values(), ({ species }) => species));
    const planes = new Uint8Array(Math.max(planesFor(highest) * PLANE_BYTES, under.length));
    planes.set(under);
    for (let at = 0; at < CHUNK_CELLS; at++) {
      const seq = seqs[at];
      const stroke = seq && this.strokes.get(seq);
      if (!stroke) continue;
      const [x, y] = [at % CHUNK_SIDE, Math.floor(at / CHUNK_SIDE)];
      // A dot may stand for a cell that the stroke has missed, so an eraser waits for the server.
      if (level === 0 || stroke.species > speciesIn(under, x, y)) {
        setSpecies(planes, x, y, stroke.species);
      }
    }
    return trimmed(planes);
  }

  private layerToChange(id: ChunkId, level: number): Layer {
    const layer = this.layers.get(id) ?? { level, seqs: new Uint32Array(CHUNK_CELLS) };
    layer.painted = undefined;
    this.layers.set(id, layer);
    return layer;
  }
}
