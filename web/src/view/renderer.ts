import type { ChunkId } from "../protocol/chunks";
import type { Planes } from "../protocol/planes";
import type { Rgb } from "../world/color";
import type { Camera, Rect } from "./camera";
import type { Layer } from "./layers";

export { parseColor, type Rgb } from "../world/color";

/** A chunk as it is held, or in calm mode as a blend for each cell, row by row. */
export type Picture = { planes: Planes } | { blends: Uint8Array };

/** Keeps a picture of each chunk that is not empty, and draws them. */
export interface Renderer {
  readonly canvas: HTMLCanvasElement;
  /** Forgets every chunk, and takes the colour of each species. */
  reset(colors: Rgb[]): void;
  store(id: ChunkId, picture: Picture): void;
  /** The chunk is drawn as empty space from now on. */
  forget(id: ChunkId): void;
  /**
   * Draws the `visible` cells as empty space with `layers` over that, and leaves the rest of the
   * canvas transparent. `glyphs` has a square for each species, side by side, and is for level 0
   * only. A blend gets the glyph of its higher species.
   */
  draw(camera: Camera, visible: Rect, layers: Layer[], glyphs?: HTMLCanvasElement): void;
  /** Covers some pixels of what was just drawn. */
  fill(pixels: Rect, color: Rgb): void;
  dispose(): void;
}

/** Two species in one byte. The high four bits say how they differ, so a species is its own blend. */
export function blendOf(species: number, other: number): number {
  return species | ((species ^ other) << 4);
}

export function speciesOf(blend: number): number {
  return blend & 0xf;
}

export function otherOf(blend: number): number {
  return speciesOf(blend) ^ (blend >> 4);
}
