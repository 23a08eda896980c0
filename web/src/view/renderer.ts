import { CHUNK_SIDE, type ChunkId, chunkCorner } from "../protocol/geometry";
import type { Camera, Rect } from "./camera";

export type Rgb = [red: number, green: number, blue: number];

/** Keeps a picture of each chunk that is not empty, and draws them. */
export interface Renderer {
  readonly canvas: HTMLCanvasElement;
  /** Forgets every chunk, and takes the colour of each species. */
  reset(colors: Rgb[]): void;
  /** Replaces a chunk's cells, each a species or a blend. Nothing stands for empty space. */
  store(id: ChunkId, cells: Uint8Array | undefined): void;
  /**
   * Draws the `visible` cells, and leaves the rest of the canvas transparent. `glyphs` has a square
   * for each species, side by side. A blend gets the glyph of its higher species.
   */
  draw(camera: Camera, visible: Rect, glyphs?: HTMLCanvasElement): void;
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

export function parseColor(hex: string): Rgb {
  const value = Number.parseInt(hex.slice(1), 16);
  return [value >> 16, (value >> 8) & 0xff, value & 0xff];
}

/** The cells of a chunk that are among the `visible` ones. */
export function visiblePart(id: ChunkId, visible: Rect): Rect {
  const [left, top] = chunkCorner(id);
  const x = Math.max(left, visible.x);
  const y = Math.max(top, visible.y);
  const width = Math.min(left + CHUNK_SIDE, visible.x + visible.width) - x;
  const height = Math.min(top + CHUNK_SIDE, visible.y + visible.height) - y;
  return { x, y, width, height };
}
