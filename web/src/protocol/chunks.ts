// Where chunks lie. At level L a chunk has dots of 2^L by 2^L cells in place of cells.
// Chunks are counted from the cell at 0, 0, so those of an endless world may have negative places.

import { type Area, CHUNK_TILES, ENDLESS_REACH, type Pane, TILE_SIDE } from "./generated";
import type { Point } from "./geometry";

/** A chunk's level and place as one number, so that it can key a map. */
export type ChunkId = number;

export const CHUNK_SIDE = CHUNK_TILES * TILE_SIDE;
export const CHUNK_CELLS = CHUNK_SIDE * CHUNK_SIDE;

const REACH = ENDLESS_REACH / CHUNK_SIDE;
const ACROSS = 2 * REACH;

export function chunkId(column: number, row: number, level = 0): ChunkId {
  return (level * ACROSS + row + REACH) * ACROSS + column + REACH;
}

export function chunkAt([x, y]: Point, level: number): ChunkId {
  const side = CHUNK_SIDE << level;
  return chunkId(Math.floor(x / side), Math.floor(y / side), level);
}

/** Which column or row of its chunk a cell or a dot is in. */
export function withinChunk(at: number): number {
  return at & (CHUNK_SIDE - 1);
}

/** The cells that a chunk stands for, which may reach beyond the world. */
export function chunkArea(id: ChunkId): Area {
  const side = CHUNK_SIDE << Math.floor(id / ACROSS ** 2);
  const [column, row] = [(id % ACROSS) - REACH, (Math.floor(id / ACROSS) % ACROSS) - REACH];
  return { x: column * side, y: row * side, width: side, height: side };
}

/** The chunks of a level that hold some cells of a world. */
export function paneOver({ x, y, width, height }: Area, level: number): Pane {
  const side = CHUNK_SIDE << level;
  const [column, row] = [Math.floor(x / side), Math.floor(y / side)];
  const columns = Math.ceil((x + width) / side) - column;
  return { level, x: column, y: row, columns, rows: Math.ceil((y + height) / side) - row };
}

/** The cells that a pane stands for, which may reach beyond the world. */
export function paneArea({ level, x, y, columns, rows }: Pane): Area {
  const side = CHUNK_SIDE << level;
  return { x: x * side, y: y * side, width: columns * side, height: rows * side };
}

export function chunksOf({ level, x, y, columns, rows }: Pane): ChunkId[] {
  return Array.from({ length: columns * rows }, (_, at) =>
    chunkId(x + (at % columns), y + Math.floor(at / columns), level),
  );
}

export function chunksIn(cells: Area, level = 0): ChunkId[] {
  return chunksOf(paneOver(cells, level));
}
