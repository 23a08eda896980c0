import { createHash } from "node:crypto";
import { constants, deflateRawSync, type ZlibOptions } from "node:zlib";
import { expect, test } from "vitest";
import { Inflater } from "../../src/protocol/inflate";

const MOST_BYTES = 40_000;
const inflater = new Inflater(MOST_BYTES);

const noise = (outputLength: number) => createHash("shake128", { outputLength }).digest();
const far = noise(700);

const SAMPLES = [
  Buffer.alloc(0),
  Buffer.alloc(MOST_BYTES, 7),
  noise(30_000),
  // Rare bytes among common ones get codes that are too long for the table.
  Buffer.from(noise(30_000).map((byte, at) => (at % 97 === 0 ? byte : Math.clz32(byte)))),
  Buffer.concat([far, Buffer.alloc(30_000), far]),
  Buffer.concat(Array.from({ length: 260 }, (_, length) => far.subarray(0, length))),
];

test.each<[string, ZlibOptions]>([
  ["stored blocks", { level: 0 }],
  ["fixed codes", { strategy: constants.Z_FIXED }],
  ["literals only", { strategy: constants.Z_HUFFMAN_ONLY }],
  ["many blocks", { memLevel: 1 }],
  ["the best compression", { level: 9 }],
])("it reads what zlib writes with %s", (_, options) => {
  for (const sample of SAMPLES) {
    expect(sample.equals(inflater.inflate(deflateRawSync(sample, options)))).toBe(true);
  }
});

test("it refuses data that is cut short, or inflates to too much", () => {
  const packed = deflateRawSync(SAMPLES[3]);
  expect(() => inflater.inflate(packed.subarray(0, -1))).toThrow();
  for (const strategy of [constants.Z_DEFAULT_STRATEGY, constants.Z_HUFFMAN_ONLY]) {
    const tooLong = deflateRawSync(Buffer.alloc(MOST_BYTES + 1), { strategy });
    expect(() => inflater.inflate(tooLong)).toThrow(/length/);
  }
});

test("damaged data comes to an end, and leaves no trace", () => {
  const packed = deflateRawSync(SAMPLES[5]);
  let refused = 0;
  for (let at = 0; at < 300; at++) {
    try {
      inflater.inflate(packed.with(at, packed[at] ^ 0x55));
    } catch {
      refused++;
    }
  }
  expect(refused).toBeGreaterThan(0);
  expect(SAMPLES[5].equals(inflater.inflate(packed))).toBe(true);
});
