import type { ChunkId } from "../protocol/chunks";
import { EMPTY, type Planes, toCells } from "../protocol/planes";
import type { CalmFilter } from "./calm";
import type { Layer } from "./layers";
import type { Renderer } from "./renderer";

/** Keeps a renderer's pictures to the chunks on the screen, and uploads only those that changed. */
export class TextureUploads {
  private uploaded = new Map<ChunkId, Planes>();

  constructor(
    private readonly target: Renderer,
    private readonly calm?: CalmFilter,
  ) {}

  /** Calm mode needs to know whether the generation has `advanced` since the last time. */
  update(layers: Layer[], advanced: boolean): void {
    const { target, calm, uploaded } = this;
    const shown = new Map(layers.flatMap(({ chunks }) => [...chunks]));
    for (const id of uploaded.keys()) {
      if (shown.has(id)) continue;
      target.forget(id);
      calm?.forget(id);
    }
    for (const [id, planes] of shown) {
      const changed = planes !== (uploaded.get(id) ?? EMPTY);
      if (!changed && !(advanced && calm?.isHolding(id))) continue;
      if (calm) target.store(id, { blends: calm.filter(id, toCells(planes), advanced) });
      else if (planes === EMPTY) target.forget(id);
      else target.store(id, { planes });
    }
    this.uploaded = shown;
  }
}
