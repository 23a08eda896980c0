import { reachOf } from "./area";
import { type ChunkId, chunkId, chunksIn, chunksOf, paneOver } from "./chunks";
import { checksum, decode } from "./codec";
import {
  type Area,
  type Chunk,
  type Frame,
  MAX_ENDLESS_LEVEL,
  MAX_LEVEL,
  MAX_SIDE,
  MAX_WINDOWS,
  type Pane,
} from "./generated";
import type { World } from "./geometry";
import { EMPTY, type Planes } from "./planes";

interface Held {
  version: number;
  /** The latest version, and after a delta also the one before. */
  versions: [Planes] | [Planes, Planes];
}

/** Far more than the server sends for a window of an endless world. */
const MOST_PANE_CHUNKS = 2 ** 16;

const UNTOUCHED: Held = { version: 0, versions: [EMPTY] };

/** A client's copy of the cells that it has subscribed to, as the frames tell them. */
export class Replica {
  size: World = { width: 0, height: 0 };
  /** What it holds, for each window. */
  panes: Pane[] = [];
  /** Every chunk of those panes, and no other. */
  private chunks = new Map<ChunkId, Held>();

  /** Throws if the frame does not fit. Only a frame with `reset` mends the replica after that. */
  apply({ reset, endless, panes, chunks }: Frame): void {
    if (reset) {
      if (Math.max(reset.width, reset.height) > MAX_SIDE) throw new Error("the world is too large");
      this.size = endless ? { ...reset, endless } : reset;
      this.chunks.clear();
    }
    if (panes || reset)
      this.holdOnly(panes?.map((pane) => this.fromOrigin(pane)) ?? [this.allAt(0)]);
    for (const chunk of chunks) this.applyChunk(chunk);
  }

  /** A chunk that is not held looks empty. */
  planes(id: ChunkId): Planes {
    return this.chunks.get(id)?.versions[0] ?? EMPTY;
  }

  /** Whether it holds all of an area in the world at full detail. */
  knows(area: Area): boolean {
    const { columns, rows } = paneOver(area, 0);
    return columns * rows <= this.chunks.size && chunksIn(area).every((id) => this.chunks.has(id));
  }

  private allAt(level: number): Pane {
    return paneOver(reachOf(this.size), level);
  }

  /** Frames count chunks from the world's top left, which in an endless one is not 0, 0. */
  private fromOrigin(pane: Pane): Pane {
    const { x, y } = this.allAt(pane.level);
    return { ...pane, x: pane.x + x, y: pane.y + y };
  }

  private holdOnly(panes: Pane[]): void {
    if (panes.length > MAX_WINDOWS || !panes.every((pane) => this.hasRoomFor(pane))) {
      throw new Error("a pane lies outside the world");
    }
    const kept = panes.flatMap(chunksOf);
    this.chunks = new Map(kept.map((id) => [id, this.chunks.get(id) ?? UNTOUCHED]));
    this.panes = panes;
  }

  private hasRoomFor({ level, x, y, columns, rows }: Pane): boolean {
    const all = this.allAt(level);
    return (
      level <= (this.size.endless ? MAX_ENDLESS_LEVEL : MAX_LEVEL) &&
      columns * rows <= MOST_PANE_CHUNKS &&
      x + columns <= all.x + all.columns &&
      y + rows <= all.y + all.rows
    );
  }

  private applyChunk(chunk: Chunk): void {
    const { level = 0, x, y } = chunk;
    const place = this.fromOrigin({ level, x, y, columns: 1, rows: 1 });
    const id = chunkId(place.x, place.y, level);
    // The id of a place beyond the world may be that of another chunk.
    const held = this.hasRoomFor(place) && this.chunks.get(id);
    if (!held) throw new Error("a chunk lies outside the panes");
    const isDelta = chunk.base !== undefined;
    if (isDelta && chunk.base !== held.version) {
      throw new Error("a delta is for another version of its chunk");
    }
    const planes = decode(chunk.data, isDelta ? held.versions : []);
    if (chunk.checksum !== undefined && chunk.checksum !== checksum(planes)) {
      throw new Error("a chunk's checksum differs");
    }
    this.chunks.set(id, {
      version: chunk.version,
      versions: isDelta ? [planes, held.versions[0]] : [planes],
    });
  }
}
