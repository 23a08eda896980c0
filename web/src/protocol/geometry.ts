import { CHUNK_TILES, MAX_SIDE, type Size, TILE_SIDE } from "./generated";

/** `[x, y]` from the top left. */
export type Point = [x: number, y: number];

/** A chunk's place as one number, so that it can key a map. */
export type ChunkId = number;

export const CHUNK_SIDE = CHUNK_TILES * TILE_SIDE;
export const CHUNK_CELLS = CHUNK_SIDE * CHUNK_SIDE;

const CHUNKS_ACROSS = MAX_SIDE / CHUNK_SIDE;

export function chunkId(column: number, row: number): ChunkId {
  return row * CHUNKS_ACROSS + column;
}

/** The chunk's top left cell. */
export function chunkCorner(id: ChunkId): Point {
  return [(id % CHUNKS_ACROSS) * CHUNK_SIDE, Math.floor(id / CHUNKS_ACROSS) * CHUNK_SIDE];
}

/** The cell that a point in the world lies in. */
export function cellAt([x, y]: Point): Point {
  return [Math.floor(x), Math.floor(y)];
}

export function contains({ width, height }: Size, [x, y]: Point): boolean {
  return x >= 0 && y >= 0 && x < width && y < height;
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

export function clamp(value: number, lowest: number, highest: number): number {
  return Math.min(Math.max(value, lowest), highest);
}

export function isSamePoint(a: Point, b: Point | undefined): boolean {
  return a[0] === b?.[0] && a[1] === b[1];
}
