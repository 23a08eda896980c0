// The coding of a chunk's cells. docs/protocol.md gives the format.

import CRC32 from "crc-32";
import { inflateSync } from "fflate";
import {
  EMPTY,
  lowestBit,
  MOST_PLANES,
  NARROW_PLANES,
  PLANE_BYTES,
  type Planes,
  planesFor,
  ROW_BYTES,
  TILE_BYTES,
  TILES,
  trimmed,
} from "./planes";

const PLAIN = 0;
const DEFLATE = 1;
const MAX_BODY_BYTES = 74_912;
/** In a header: the tile's data begins with a byte that has a bit for each further plane. */
const MORE_PLANES = 0x80;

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
  const flipped = headers.reduce((all, header) => all | header, 0);
  const needed = flipped & MORE_PLANES ? MOST_PLANES : planesFor(flipped & 0xf);
  const lengths = starts.map(({ length }) => length);
  const planes = new Uint8Array(Math.max(needed * PLANE_BYTES, ...lengths));

  let read = TILES;
  headers.forEach((header, tile) => {
    const base = starts[(header & ~MORE_PLANES) >> NARROW_PLANES];
    if (!base) throw new Error("a tile starts from a version that is not held");
    const more = header & MORE_PLANES ? (body[read++] ?? 0) : 0;
    const changed = (more << NARROW_PLANES) | (header & 0xf);
    for (let at = tile * TILE_BYTES, plane = 0; at < planes.length; at += PLANE_BYTES, plane++) {
      planes.set(base.subarray(at, at + TILE_BYTES), at);
      if ((changed >> plane) & 1) read = flipBits(planes, at, body, read);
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

const BLANK_TILE = new Uint8Array(TILE_BYTES);

/** It goes tile by tile, over four planes of each, or all eight if it has a species above 15. */
export function checksum(planes: Planes): number {
  let crc = 0;
  for (let start = 0; start < PLANE_BYTES; start += TILE_BYTES) {
    const tile = Array.from({ length: MOST_PLANES }, (_, plane) => {
      const at = start + plane * PLANE_BYTES;
      return at < planes.length ? planes.subarray(at, at + TILE_BYTES) : BLANK_TILE;
    });
    const isWide = tile.slice(NARROW_PLANES).some((it) => it !== BLANK_TILE && it.some(Boolean));
    for (const plane of isWide ? tile : tile.slice(0, NARROW_PLANES)) crc = CRC32.buf(plane, crc);
  }
  return crc >>> 0;
}
