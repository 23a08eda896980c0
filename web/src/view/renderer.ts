import type { ChunkId } from "../protocol/chunks";
import type { Planes } from "../protocol/planes";
import type { Rgb } from "../world/color";
import type { Camera, Rect } from "./camera";
import type { Hexagons } from "./hexagons/load";
import type { Layer } from "./layers";

export { parseColor, type Rgb } from "../world/color";

/** A chunk as it is held, or in calm mode as a blend for each cell, row by row. */
export type Picture = { planes: Planes } | { blends: Blends };
export type Blends = Uint8Array | Uint16Array;

/** Keeps a picture of each chunk that is not empty, and draws them. */
export interface Renderer {
  readonly canvas: HTMLCanvasElement;
  /** Forgets every chunk, and takes the colour of each species, and the code for a hexagonal camera. */
  reset(colors: Rgb[], hexagons?: Hexagons): void;
  store(id: ChunkId, picture: Picture): void;
  /** The chunk is drawn as empty space from now on. */
  forget(id: ChunkId): void;
  /**
   * Draws the `visible` cells as empty space with `layers` over that, and leaves the rest of the
   * canvas transparent. `glyphs` has a square for each species, in rows of 16, and is for level 0
   * only. A blend gets the glyph of its higher species.
   */
  draw(camera: Camera, visible: Rect, layers: Layer[], glyphs?: HTMLCanvasElement): void;
  /** Covers some pixels of what was just drawn. */
  fill(pixels: Rect, color: Rgb): void;
  dispose(): void;
}

/** How many bits a blend has for each of its two species, among so many. */
export function bitsFor(species: number): 4 | 8 {
  return species > 16 ? 8 : 4;
}

/** Two species in one number. The high bits say how they differ, so a species is its own blend. */
export function blendOf(species: number, other: number, bits: number): number {
  return species | ((species ^ other) << bits);
}

export function speciesOf(blend: number, bits: number): number {
  return blend & ((1 << bits) - 1);
}

export function otherOf(blend: number, bits: number): number {
  return speciesOf(blend, bits) ^ (blend >> bits);
}
