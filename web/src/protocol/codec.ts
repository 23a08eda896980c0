// The coding of a chunk's cells. docs/protocol.md gives the format.

import CRC32 from "crc-32";
import { inflateSync } from "fflate";
import { CHUNK_TILES, TILE_SIDE } from "./generated";
import { CHUNK_CELLS, CHUNK_SIDE } from "./geometry";

/** A chunk's bit planes, tile by tile and plane by plane. Never changed once decoded. */
export type Planes = Uint8Array;

const TILES = CHUNK_TILES * CHUNK_TILES;
const PLANES = 4;
const ROW_BYTES = TILE_SIDE / 8;
const PLANE_BYTES = TILE_SIDE * ROW_BYTES;
const TILE_BYTES = PLANES * PLANE_BYTES;

const PLAIN = 0;
const DEFLATE = 1;
const MAX_BODY_BYTES = 37_456;

/** Every empty chunk is this one, so empty space costs no memory. */
export const EMPTY: Planes = new Uint8Array(TILES * TILE_BYTES);

/** The positions of the set bits of each byte. */
const SET_BITS = Array.from({ length: 256 }, (_, mask) =>
  [0, 1, 2, 3, 4, 5, 6, 7].filter((bit) => (mask >> bit) & 1),
);

function setBits(mask: number): number[] {
  return SET_BITS[mask] ?? [];
}

/** Inflating stops at the end of this. The spare byte makes a body that is too long fail. */
const inflated = new Uint8Array(MAX_BODY_BYTES + 1);

function unpack(data: Uint8Array): Uint8Array {
  if (data[0] === PLAIN) return data.subarray(1);
  if (data[0] === DEFLATE) return inflateSync(data.subarray(1), { out: inflated });
  throw new Error("unknown packing");
}

/** Decodes a chunk against the versions held, the newest first. Throws if it cannot. */
export function decode(data: Uint8Array, bases: Planes[]): Planes {
  const body = unpack(data);
  const planes = new Uint8Array(EMPTY.length);
  let read = TILES;
  const next = () => body[read++] ?? 0;

  body.subarray(0, TILES).forEach((header, tile) => {
    const start = tile * TILE_BYTES;
    const base = [EMPTY, ...bases][header >> PLANES];
    if (!base) throw new Error("a tile starts from a version that is not held");
    planes.set(base.subarray(start, start + TILE_BYTES), start);
    for (const plane of setBits(header & 0xf)) flipBits(planes, start + plane * PLANE_BYTES, next);
  });

  if (read !== body.length) throw new Error("the data has the wrong length");
  return new Uint32Array(planes.buffer).some((word) => word !== 0) ? planes : EMPTY;
}

function flipBits(planes: Planes, start: number, next: () => number): void {
  for (const band of setBits(next())) {
    for (const block of setBits(next())) {
      for (const row of setBits(next())) {
        const at = start + (band * 8 + row) * ROW_BYTES + block;
        planes[at] = (planes[at] ?? 0) ^ next();
      }
    }
  }
}

export function checksum(planes: Planes): number {
  return CRC32.buf(planes) >>> 0;
}

/** Moves four bits to the lowest bit of four bytes. */
function spread(bits: number): number {
  return ((bits & 0xf) * 0x20_4081) & 0x0101_0101;
}

/** The species of each cell of a chunk, a byte each, row by row. */
export function toCells(planes: Planes): Uint8Array {
  const cells = new DataView(new ArrayBuffer(CHUNK_CELLS));
  for (let tile = 0; tile < TILES; tile++) {
    const corner = (Math.floor(tile / CHUNK_TILES) * CHUNK_SIDE + (tile % CHUNK_TILES)) * TILE_SIDE;
    for (let byte = 0; byte < PLANE_BYTES; byte++) {
      let left = 0;
      let right = 0;
      for (let plane = 0; plane < PLANES; plane++) {
        const bits = planes[tile * TILE_BYTES + plane * PLANE_BYTES + byte] ?? 0;
        left |= spread(bits) << plane;
        right |= spread(bits >> 4) << plane;
      }
      const at = corner + Math.floor(byte / ROW_BYTES) * CHUNK_SIDE + (byte % ROW_BYTES) * 8;
      cells.setUint32(at, left, true);
      cells.setUint32(at + 4, right, true);
    }
  }
  return new Uint8Array(cells.buffer);
}
