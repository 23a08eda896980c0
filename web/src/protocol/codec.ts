// The coding of a chunk's cells. docs/protocol.md gives the format.

import CRC32 from "crc-32";
import { inflateSync } from "fflate";
import {
  EMPTY,
  lowestBit,
  MOST_PLANES,
  PLANE_BYTES,
  type Planes,
  ROW_BYTES,
  TILE_BYTES,
  TILES,
  trimmed,
} from "./planes";

const PLAIN = 0;
const DEFLATE = 1;
const MAX_BODY_BYTES = 37_456;

/** fflate cuts off what does not fit, and the extra byte lets `decode` notice that. */
const inflated = new Uint8Array(MAX_BODY_BYTES + 1);

function unpack(data: Uint8Array): Uint8Array {
  if (data[0] === PLAIN) return data.subarray(1);
  if (data[0] === DEFLATE) return inflateSync(data.subarray(1), { out: inflated });
  throw new Error("unknown packing");
}

/** Decodes a chunk against the versions held, the newest first. Throws if it cannot. */
export function decode(data: Uint8Array, bases: Planes[]): Planes {
  const body = unpack(data);
  const headers = body.subarray(0, TILES);
  const starts = [EMPTY, ...bases];
  const flipped = headers.reduce((all, header) => all | (header & 0xf), 0);
  const lengths = starts.map(({ length }) => length);
  const planes = new Uint8Array(Math.max((32 - Math.clz32(flipped)) * PLANE_BYTES, ...lengths));

  let read = TILES;
  headers.forEach((header, tile) => {
    const base = starts[header >> MOST_PLANES];
    if (!base) throw new Error("a tile starts from a version that is not held");
    for (let at = tile * TILE_BYTES, plane = 0; at < planes.length; at += PLANE_BYTES, plane++) {
      planes.set(base.subarray(at, at + TILE_BYTES), at);
      if ((header >> plane) & 1) read = flipBits(planes, at, body, read);
    }
  });

  if (read !== body.length) throw new Error("the data has the wrong length");
  return trimmed(planes);
}

/** Applies the nested masks at `from` to the tile at `start`, and returns where they end. */
function flipBits(planes: Planes, start: number, body: Uint8Array, from: number): number {
  let read = from;
  for (let bands = body[read++] ?? 0; bands !== 0; bands &= bands - 1) {
    const band = start + lowestBit(bands) * 8 * ROW_BYTES;
    for (let blocks = body[read++] ?? 0; blocks !== 0; blocks &= blocks - 1) {
      const block = band + lowestBit(blocks);
      for (let rows = body[read++] ?? 0; rows !== 0; rows &= rows - 1) {
        const at = block + lowestBit(rows) * ROW_BYTES;
        planes[at] = (planes[at] ?? 0) ^ (body[read++] ?? 0);
      }
    }
  }
  return read;
}

/** The checksum goes tile by tile, and over all four planes. */
const inWireOrder = new Uint8Array(MOST_PLANES * PLANE_BYTES);

export function checksum(planes: Planes): number {
  inWireOrder.fill(0);
  for (let at = 0; at < planes.length; at += TILE_BYTES) {
    const place = ((at / TILE_BYTES) % TILES) * MOST_PLANES + Math.floor(at / PLANE_BYTES);
    inWireOrder.set(planes.subarray(at, at + TILE_BYTES), place * TILE_BYTES);
  }
  return CRC32.buf(inWireOrder) >>> 0;
}
