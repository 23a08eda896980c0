import { signal } from "@preact/signals";
import type { Frame, Paint } from "../protocol/generated";
import { CHUNK_SIDE, type ChunkId, chunkId, contains, type Point } from "../protocol/geometry";
import { Replica } from "../protocol/replica";
import { Prediction } from "./prediction";

/** The cells to show: the server's, with the player's unanswered strokes on top. */
export class Scene {
  private readonly replica = new Replica();
  private readonly prediction = new Prediction();
  private readonly revisions = new Map<ChunkId, number>();

  /** A new object whenever the world starts afresh, even at the same size. */
  readonly size = signal(this.replica.size);
  /** Grows whenever any chunk changes. */
  readonly revision = signal(0);
  /** The generation on show, which may be a past one. */
  readonly generation = signal(0);

  /** Throws if the frame does not fit. */
  apply(frame: Frame): void {
    this.replica.apply(frame);
    this.size.value = this.replica.size;
    this.generation.value = frame.generation;
    this.touch(frame.chunks.map(({ x, y }) => chunkId(x, y)));
  }

  predict(seq: number, paint: Paint): void {
    this.touch(this.prediction.add(seq, paint, this.replica.size));
  }

  settle(answered: (seq: number) => boolean): void {
    this.touch(this.prediction.settle(answered));
  }

  /** The revision at which a chunk last changed, or nothing if it never has. */
  revisionOf(id: ChunkId): number | undefined {
    return this.revisions.get(id);
  }

  /** A byte for each cell, row by row, or nothing if the chunk is all empty space. */
  cells(id: ChunkId): Uint8Array | undefined {
    return this.prediction.paintOver(id, this.replica.cells(id));
  }

  /** Nothing outside the world. Read in a computation, it follows the cell's changes. */
  speciesAt([x, y]: Point): number | undefined {
    if (!contains(this.size.value, [x, y])) return undefined;
    if (this.revision.value === 0) return 0;
    const cells = this.cells(chunkId(Math.floor(x / CHUNK_SIDE), Math.floor(y / CHUNK_SIDE)));
    return cells?.[(y % CHUNK_SIDE) * CHUNK_SIDE + (x % CHUNK_SIDE)] ?? 0;
  }

  private touch(chunks: ChunkId[]): void {
    if (chunks.length === 0) return;
    const revision = this.revision.peek() + 1;
    for (const id of chunks) this.revisions.set(id, revision);
    this.revision.value = revision;
  }
}
