import { readFileSync } from "node:fs";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import { decode } from "@msgpack/msgpack";
import { expect, test } from "vitest";
import { wholeOf } from "../../src/protocol/area";
import { chunkId } from "../../src/protocol/chunks";
import type { Chunk, Frame } from "../../src/protocol/generated";
import { EMPTY } from "../../src/protocol/planes";
import { Replica } from "../../src/protocol/replica";
import { patchOf } from "../../src/world/patch";

/** Frames that the Rust encoder wrote, each with the cells that it should give. */
const fixture = readFileSync(new URL("../fixtures/frames.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line))
  .map(({ message, deflated_cells }) => ({
    frame: decode(Buffer.from(message, "base64")) as Frame,
    cells: inflateRawSync(Buffer.from(deflated_cells, "base64")),
  }));

function allCells(replica: Replica): Buffer {
  return Buffer.from(patchOf(replica, wholeOf(replica.size)).cells);
}

function replicaAfter(frames: number): Replica {
  const replica = new Replica();
  for (const { frame } of fixture.slice(0, frames)) replica.apply(frame);
  return replica;
}

test("it follows the Rust encoder's keyframes and deltas", () => {
  expect(fixture.length).toBeGreaterThan(5);
  fixture.forEach(({ cells }, index) => {
    expect(allCells(replicaAfter(index + 1)).equals(cells), `frame ${index}`).toBe(true);
  });
});

test("a chunk that became empty holds no cells", () => {
  expect(replicaAfter(fixture.length).planes(chunkId(0, 0))).toBe(EMPTY);
});

test("a reset forgets the cells and the versions", () => {
  const replica = replicaAfter(2);
  const delta = { x: 0, y: 0, base: 0, version: 1, data: new Uint8Array(17) };
  replica.apply({ number: 9, generation: 0, reset: replica.size, chunks: [delta] });
  expect(allCells(replica).some((species) => species !== 0)).toBe(false);
});

const plain = (...body: number[]) => Uint8Array.of(0, ...body);
const zeros = (count: number) => Array<number>(count).fill(0);

test.each<[string, Partial<Chunk>, RegExp]>([
  ["a wrong base", { base: 9 }, /another version/],
  ["a place outside the world", { y: 1 }, /outside/],
  ["a wrong checksum", { checksum: 1 }, /checksum/],
  ["an unknown packing", { data: Uint8Array.of(7) }, /packing/],
  ["data that ends early", { data: plain(1, ...zeros(15)) }, /length/],
  ["trailing data", { data: plain(...zeros(17)) }, /length/],
  ["a version that was never sent", { data: plain(0x20, ...zeros(15)) }, /not held/],
  ["oversized data", { data: Uint8Array.of(1, ...deflateRawSync(new Uint8Array(1e6))) }, /length/],
])("it notices %s", (_, damage, complaint) => {
  const { frame } = fixture[1];
  const damaged = { ...frame, chunks: [{ ...frame.chunks[0], ...damage }] };
  expect(() => replicaAfter(1).apply(damaged)).toThrow(complaint);
});
