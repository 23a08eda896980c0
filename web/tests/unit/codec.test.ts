import { crc32, deflateRawSync } from "node:zlib";
import { expect, test } from "vitest";
import { checksum, decode } from "../../src/protocol/codec";
import { MOST_PLANES, PLANE_BYTES, speciesIn, TILE_BYTES, TILES } from "../../src/protocol/planes";

const FULL_TILE = Buffer.concat([Buffer.of(0x0f), Buffer.alloc(MOST_PLANES * 585, 0xff)]);
/** Every bit of every plane is set, which makes the longest body that there is. */
const FULL = Buffer.concat([Buffer.alloc(TILES, 0x8f), ...Array(TILES).fill(FULL_TILE)]);
const packed = (body: Buffer) => Buffer.concat([Buffer.of(1), deflateRawSync(body)]);

test("the longest chunk inflates whole", () => {
  expect(decode(packed(FULL), [])).toEqual(new Uint8Array(MOST_PLANES * PLANE_BYTES).fill(0xff));
});

test("a chunk that is cut short, or inflates to too much, is refused", () => {
  expect(() => decode(packed(FULL).subarray(0, -8), [])).toThrow();
  for (const extra of [1, 1_000_000]) {
    expect(() => decode(packed(Buffer.concat([FULL, Buffer.alloc(extra)])), [])).toThrow(/length/);
  }
});

test("only a tile with a species above 15 has eight planes in the checksum", () => {
  const firstCell = [1, 1, 1, 1];
  const headers = [0x81, ...Array(TILES - 1).fill(0)];
  const planes = decode(Uint8Array.of(0, ...headers, 0b1000, ...firstCell, ...firstCell), []);
  expect(speciesIn(planes, 0, 0)).toBe(129);
  const onWire = Buffer.alloc((8 + (TILES - 1) * 4) * TILE_BYTES);
  onWire[0] = onWire[7 * TILE_BYTES] = 1;
  expect(checksum(planes)).toBe(crc32(onWire));
});
