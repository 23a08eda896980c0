import { signal } from "@preact/signals";
import { expect, test } from "vitest";
import { CHUNK_SIDE, chunkId } from "../../src/protocol/chunks";
import type { Palette } from "../../src/protocol/generated";
import { ghostOf, speciesIn } from "../../src/protocol/ghost";
import { EMPTY, MOST_PLANES, PLANE_BYTES } from "../../src/protocol/planes";
import { toRle } from "../../src/protocol/rle";
import { patchOf } from "../../src/world/patch";

function written(picture: string, species: number, life_like: string | null): string {
  const rows = picture.split("/");
  const cells = Uint8Array.from(rows.join(""), (sign) => ".ABC".indexOf(sign));
  const palette = { name: "pond", species: Array(species), life_like } as Palette;
  return toRle({ width: cells.length / rows.length, height: rows.length, cells }, palette);
}

test.each([
  ["Life", ".A./..A/AAA", 4, "B3/S23", "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"],
  ["other species", "A.CC", 4, "B3/S23", "x = 4, y = 1, rule = pond\nA.2C!\n"],
  ["rules unlike Life", "A.A", 4, null, "x = 3, y = 1, rule = pond\nA.A!\n"],
  ["two species", "A.A", 2, null, "x = 3, y = 1, rule = pond\nobo!\n"],
  ["empty rows", "../B./../../.B/..", 4, null, "x = 2, y = 6, rule = pond\n$B3$.B!\n"],
])("%s", (_, picture, species, lifeLike, rle) => {
  expect(written(picture, species, lifeLike)).toBe(rle);
});

test("lines stay within 70 letters, and break between runs", () => {
  const [, ...lines] = written(`.${"AABB".repeat(40)}`, 4, null).split("\n");
  expect(lines.map(({ length }) => length)).toEqual([69, 70, 23, 0]);
});

test("a patch is gathered from each chunk that it touches", () => {
  const filled = [chunkId(0, 0), chunkId(1, 0), chunkId(1, 1)];
  const fullOf = (species: number) =>
    Uint8Array.from({ length: MOST_PLANES * PLANE_BYTES }, (_, at) =>
      (species >> Math.floor(at / PLANE_BYTES)) & 1 ? 0xff : 0,
    );
  const planes = (id: number) => (filled.includes(id) ? fullOf(filled.indexOf(id) + 1) : EMPTY);
  const patch = patchOf(
    { planes, generation: signal(7) },
    { x: CHUNK_SIDE - 1, y: CHUNK_SIDE - 1, width: 3, height: 2 },
  );
  expect([...patch.cells]).toEqual([1, 2, 2, 0, 3, 3]);
  expect(patch.generation).toBe(7);
});

test("high states take two letters, and a wide ghost", () => {
  const patch = { width: 6, height: 1, cells: Uint8Array.of(24, 25, 25, 0, 49, 255) };
  const palette = { name: "/2/256", species: Array(256), life_like: null } as Palette;
  expect(toRle(patch, palette)).toBe("x = 6, y = 1, rule = /2/256\nX2pA.qAyO!\n");
  expect(speciesIn(ghostOf(patch))).toEqual([24, 25, 49, 255]);
});

test("a copy from an inverted generation says so, before its credit", () => {
  const patch = { width: 1, height: 1, cells: Uint8Array.of(1), credit: "#N Dot\n" };
  const palette = { name: "B0/S2", species: Array(2), alternates: true } as Palette;
  expect(toRle({ ...patch, generation: 3 }, palette)).toMatch(/^#CXRLE Gen=1\n#N Dot\nx/);
  expect(toRle({ ...patch, generation: 4 }, palette)).toMatch(/^#N Dot\nx/);
  expect(toRle({ ...patch, generation: 3 }, { ...palette, alternates: false })).toMatch(/^#N/);
});
