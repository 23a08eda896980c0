import { expect, test, vi } from "vitest";
import type { RuleBook, Trial } from "../../src/protocol/generated";
import { remove, rename } from "../../src/rules/book";
import { ALL_COUNTS, countsIn, sayCounts, writeCounts } from "../../src/rules/counts";
import { lineageOf, renamingsIn } from "../../src/rules/lineage";
import { EMPTY, Sandbox } from "../../src/rules/sandbox";

const species = (name: string, ...rules: [of: string, to: string][]) => ({
  name,
  color: "#000000",
  about: "",
  rules: rules.map(([of, to]) => ({ to, when: [{ of, counts: "1" }], chance: null, why: "" })),
});

const BOOK: RuleBook = {
  name: "wood",
  about: "",
  groups: [
    { name: "hot", members: ["fire"] },
    { name: "all", members: ["tree", "fire"] },
  ],
  species: [
    species("void", ["all", "tree"]),
    species("tree", ["hot", "void"], ["fire", "fire"]),
    species("fire"),
  ],
};

test("every set of counts is read as it was written", () => {
  for (let bits = 1; bits < 512; bits++) {
    const counts = ALL_COUNTS.filter((count) => bits & (1 << count));
    expect(countsIn(writeCounts(counts))).toEqual(counts);
  }
});

test.each([
  ["0", "no"],
  ["1-8", "1 to 8"],
  ["2, 3", "2 or 3"],
  ["0-1,4-8", "0, 1 or 4 to 8"],
])("%s is said as %s", (counts, words) => {
  expect(sayCounts(countsIn(counts))).toBe(words);
});

test("a new name is used wherever the old one was", () => {
  const expected = JSON.stringify(BOOK).replaceAll("fire", "lava");
  expect(rename(BOOK, "fire", "lava")).toEqual(JSON.parse(expected));
});

test("a removal leaves nothing that names what is gone", () => {
  const { book, summary } = remove(BOOK, "fire");
  expect(JSON.stringify(book)).not.toMatch(/fire|hot/);
  expect(book.species[0]).toEqual(BOOK.species[0]);
  expect(summary).toBe(
    "Removed fire, hot. Rules that named it went too, from: tree. It left these groups: all.",
  );
});

test("a renaming holds only while both of its names do", () => {
  const known = [{ from: "fire", to: "lava" }];
  const renamed = rename(BOOK, "fire", "lava");
  expect(renamingsIn(lineageOf(BOOK, renamed, known))).toEqual(known);
  expect(renamingsIn(lineageOf(BOOK, BOOK, known))).toEqual([]);
  expect(renamingsIn(lineageOf(renamed, renamed, known))).toEqual([]);
});

test("the preview joins batches without a gap, and goes on from what is painted", async () => {
  const run = vi.fn(async ({ cells = EMPTY, generation = 0 }: Trial) => ({
    frames: Array.from({ length: 31 }, (_, at) => (at ? `${generation + at}` : cells)),
  }));
  const sandbox = new Sandbox(run);
  sandbox.restart({ rules: "Life", renamings: [] }, {});
  for (let generation = 1; generation <= 70; generation++) {
    await Promise.resolve();
    sandbox.advance();
    expect(sandbox.frame.value).toBe(`${generation}`);
  }
  expect(run).toHaveBeenCalledTimes(3);

  sandbox.paint([0, 0], 10);
  sandbox.advance();
  expect(run.mock.lastCall?.[0]).toMatchObject({ cells: sandbox.frame.value, generation: 70 });
  expect(sandbox.frame.value).toMatch(/^aa/);
});
