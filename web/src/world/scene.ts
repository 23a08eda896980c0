import { signal } from "@preact/signals";
import type { Frame, Paint } from "../protocol/generated";
import { type ChunkId, chunkId } from "../protocol/geometry";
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

  /** Throws if the frame does not fit. */
  apply(frame: Frame): void {
    this.replica.apply(frame);
    this.size.value = this.replica.size;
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

  private touch(chunks: ChunkId[]): void {
    if (chunks.length === 0) return;
    const revision = this.revision.peek() + 1;
    for (const id of chunks) this.revisions.set(id, revision);
    this.revision.value = revision;
  }
}
