import { checksum, decode, EMPTY, type Planes, toCells } from "./codec";
import { type Chunk, type Frame, MAX_SIDE, type Size } from "./generated";
import { CHUNK_SIDE, type ChunkId, chunkId, contains } from "./geometry";

interface Held {
  version: number;
  /** The latest version, and after a delta also the one before. */
  versions: [Planes] | [Planes, Planes];
}

const UNTOUCHED: Held = { version: 0, versions: [EMPTY] };

/** A client's copy of the cells, as the frames tell them. */
export class Replica {
  size: Size = { width: 0, height: 0 };
  private readonly chunks = new Map<ChunkId, Held>();

  /** Throws if the frame does not fit. Only a frame with `reset` mends the replica after that. */
  apply(frame: Frame): void {
    if (frame.reset) {
      const { width, height } = frame.reset;
      if (Math.max(width, height) > MAX_SIDE) throw new Error("the world is too large");
      this.size = frame.reset;
      this.chunks.clear();
    }
    for (const chunk of frame.chunks) this.applyChunk(chunk);
  }

  /** A fresh copy of a chunk's cells, or nothing if it is all empty space. */
  cells(id: ChunkId): Uint8Array | undefined {
    const [latest] = (this.chunks.get(id) ?? UNTOUCHED).versions;
    return latest === EMPTY ? undefined : toCells(latest);
  }

  private applyChunk(chunk: Chunk): void {
    if (!contains(this.size, [chunk.x * CHUNK_SIDE, chunk.y * CHUNK_SIDE])) {
      throw new Error("a chunk lies outside the world");
    }
    const id = chunkId(chunk.x, chunk.y);
    const held = this.chunks.get(id) ?? UNTOUCHED;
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
