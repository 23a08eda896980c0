import { signal } from "@preact/signals";
import { areaBetween, encloses, wholeOf } from "../protocol/area";
import { type ChunkId, chunkAt, chunksOf, paneArea, withinChunk } from "../protocol/chunks";
import type { Area, Frame, Paint, Pane } from "../protocol/generated";
import { contains, type Point } from "../protocol/geometry";
import { EMPTY, type Planes, speciesIn } from "../protocol/planes";
import { Replica } from "../protocol/replica";
import { PaneCache } from "./pane-cache";
import { Prediction } from "./prediction";

/** The cells to show: the server's, with the player's unanswered strokes on top. */
export class Scene {
  private readonly replica = new Replica();
  private readonly prediction = new Prediction();
  readonly paneCache = new PaneCache();

  /** A new object whenever the world starts afresh, even at the same size. */
  readonly size = signal(this.replica.size);
  /** In an endless world, the box around all its cells, if it has any. */
  readonly bounds = signal<Area>();
  /** Grows whenever any chunk or pane changes. */
  readonly revision = signal(0);
  /** The generation on show, which may be a past one. */
  readonly generation = signal(0);

  get panes(): Pane[] {
    return this.replica.panes;
  }

  /** The pane of the first window, which is the player's view. */
  get viewPane(): Pane | undefined {
    return this.panes[0];
  }

  /** Throws if the frame does not fit. */
  apply(frame: Frame): void {
    const { replica, viewPane, paneCache } = this;
    if (frame.reset) paneCache.clear();
    else if (frame.panes && viewPane) paneCache.keep(viewPane, (id) => replica.planes(id));
    replica.apply(frame);
    this.size.value = replica.size;
    if (!frame.more) this.bounds.value = frame.bounds;
    this.generation.value = frame.generation;
    if (frame.reset || frame.panes || frame.chunks.length > 0) this.touch();
  }

  predict(seq: number, paint: Paint, keptOut: Area[] = []): void {
    if (!this.viewPane) return;
    this.prediction.add(seq, paint, this.replica.size, this.viewPane, keptOut);
    this.touch();
  }

  settle(answered: (seq: number) => boolean): void {
    if (this.prediction.settle(answered)) this.touch();
  }

  /** The same object for as long as the chunk looks the same. One that is not held looks empty. */
  planes(id: ChunkId): Planes {
    return this.prediction.paintOver(id, this.replica.planes(id));
  }

  /** Whether all of an area in the world is held at full detail. */
  knows(area: Area): boolean {
    return this.replica.knows(area);
  }

  /** Whether the world is known to have nothing in it. A computation follows changes. */
  isEmpty(): boolean {
    const pane = this.viewPane;
    if (this.revision.value === 0 || !pane) return false;
    if (this.size.value.endless) return !this.bounds.value;
    const isWhole = encloses(paneArea(pane), wholeOf(this.size.value));
    return isWhole && chunksOf(pane).every((id) => this.planes(id) === EMPTY);
  }

  /** Nothing unless that very cell is held. Read in a computation, it follows the cell's changes. */
  speciesAt(cell: Point): number | undefined {
    if (this.revision.value === 0 || !contains(this.size.value, cell)) return undefined;
    return this.knows(areaBetween(cell, cell)) ? this.dotAt(cell, 0) : undefined;
  }

  /** What the view shows at a cell of the world, which from afar is one of the cells nearby. */
  shownAt(cell: Point): number {
    return this.dotAt(cell, this.viewPane?.level ?? 0);
  }

  private dotAt([x, y]: Point, level: number): number {
    const planes = this.planes(chunkAt([x, y], level));
    return speciesIn(planes, withinChunk(x >> level), withinChunk(y >> level));
  }

  private touch(): void {
    this.revision.value = this.revision.peek() + 1;
  }
}
