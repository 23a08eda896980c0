// A chunk's cells as they are kept and uploaded: packed, a bit for each cell in each plane.

import { CHUNK_CELLS, CHUNK_SIDE } from "./chunks";
import { CHUNK_TILES, TILE_SIDE } from "./generated";

/**
 * Plane by plane, each tile by tile and row by row. Empty planes at the end may be left out, so
 * Life takes one and empty space none. Never changed once made, so identity tells what has changed.
 */
export type Planes = Uint8Array;

export const MOST_PLANES = 8;
/** These hold 16 species, which is all that most worlds have. */
export const NARROW_PLANES = 4;
export const TILES = CHUNK_TILES * CHUNK_TILES;
export const ROW_BYTES = TILE_SIDE / 8;
/** Of one tile in one plane. */
export const TILE_BYTES = TILE_SIDE * ROW_BYTES;
export const PLANE_BYTES = TILES * TILE_BYTES;

/** The species that every ruleset has first. */
export const EMPTY_SPACE = 0;

export const EMPTY: Planes = new Uint8Array();

/** The byte of the first plane that has a cell's bit. */
function byteOf(x: number, y: number): number {
  const tile = Math.floor(y / TILE_SIDE) * CHUNK_TILES + Math.floor(x / TILE_SIDE);
  return tile * TILE_BYTES + (y % TILE_SIDE) * ROW_BYTES + ((x % TILE_SIDE) >> 3);
}

export function speciesIn(planes: Planes, x: number, y: number): number {
  let species = 0;
  for (let at = byteOf(x, y), bit = 0; at < planes.length; at += PLANE_BYTES, bit++) {
    species |= (((planes[at] ?? 0) >> (x % 8)) & 1) << bit;
  }
  return species;
}

/** How many planes it takes to hold a species. */
export function planesFor(species: number): number {
  return 32 - Math.clz32(species);
}

/** Only for planes that are still being made, and are enough for the species. */
export function setSpecies(planes: Planes, x: number, y: number, species: number): void {
  const flips = species ^ speciesIn(planes, x, y);
  for (let at = byteOf(x, y), bit = 0; at < planes.length; at += PLANE_BYTES, bit++) {
    planes[at] = (planes[at] ?? 0) ^ (((flips >> bit) & 1) << (x % 8));
  }
}

export interface Dot {
  x: number;
  y: number;
  species: number;
}

/** The cell that a bit of a plane stands for. */
export function placeOfBit(bit: number): { x: number; y: number } {
  const row = Math.floor(bit / TILE_SIDE);
  const tile = Math.floor(row / TILE_SIDE);
  const x = (tile % CHUNK_TILES) * TILE_SIDE + (bit % TILE_SIDE);
  return { x, y: Math.floor(tile / CHUNK_TILES) * TILE_SIDE + (row % TILE_SIDE) };
}

/** The dots that are not empty, or none if there are more than `most`. */
export function fewDots(planes: Planes, most: number): Dot[] {
  const found = new Set<number>();
  for (let at = 0; at < planes.length; at++) {
    for (let bits = planes[at] ?? 0; bits !== 0; bits &= bits - 1) {
      found.add((at % PLANE_BYTES) * 8 + lowestBit(bits));
    }
    if (found.size > most) return [];
  }
  return [...found].map((bit) => {
    const { x, y } = placeOfBit(bit);
    return { x, y, species: speciesIn(planes, x, y) };
  });
}

export function lowestBit(mask: number): number {
  return 31 - Math.clz32(mask & -mask);
}

/** Leaves out the empty planes at the end. */
export function trimmed(planes: Planes): Planes {
  const words = new Int32Array(planes.buffer, planes.byteOffset, planes.length / 4);
  let used = words.length;
  while (used > 0 && words[used - 1] === 0) used--;
  if (used === 0) return EMPTY;
  const length = Math.ceil((used * 4) / PLANE_BYTES) * PLANE_BYTES;
  return length === planes.length ? planes : planes.slice(0, length);
}

/** Moves four bits to the lowest bit of four bytes. */
function spread(bits: number): number {
  return ((bits & 0xf) * 0x20_4081) & 0x0101_0101;
}

/** The species of each cell, a byte each, row by row. */
export function toCells(planes: Planes): Uint8Array {
  const cells = new DataView(new ArrayBuffer(CHUNK_CELLS));
  for (let y = 0; y < CHUNK_SIDE; y++) {
    for (let x = 0; x < CHUNK_SIDE; x += 8) {
      let left = 0;
      let right = 0;
      for (let at = byteOf(x, y), bit = 0; at < planes.length; at += PLANE_BYTES, bit++) {
        const bits = planes[at] ?? 0;
        left |= spread(bits) << bit;
        right |= spread(bits >> 4) << bit;
      }
      cells.setUint32(y * CHUNK_SIDE + x, left, true);
      cells.setUint32(y * CHUNK_SIDE + x + 4, right, true);
    }
  }
  return new Uint8Array(cells.buffer);
}
