import { deflateRawSync } from "node:zlib";
import { expect, test } from "vitest";
import { decode } from "../../src/protocol/codec";
import { MOST_PLANES, PLANE_BYTES, TILES } from "../../src/protocol/planes";

/** Every bit of every plane is set, which makes the longest body that there is. */
const FULL = Buffer.concat([Buffer.alloc(TILES, 0x0f), Buffer.alloc(37_440, 0xff)]);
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
