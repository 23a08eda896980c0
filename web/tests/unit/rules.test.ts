import { expect, test, vi } from "vitest";
import type { RuleBook, Trial } from "../../src/protocol/generated";
import { ALL_COUNTS, countsIn, describeCounts, writeCounts } from "../../src/rules/counts";
import { placesNamed, withPlaces } from "../../src/rules/places";
import { emptyFrame, PreviewWorld } from "../../src/rules/preview-world";
import { remove, rename, repeatedCondition } from "../../src/rules/ruleset-edits";
import { mapSpecies, renamingsIn } from "../../src/rules/species-mapping";

const species = (name: string, ...rules: [of: string, to: string][]) => ({
  name,
  color: "#000000",
  material: "flat" as const,
  about: "",
  rules: rules.map(([of, to]) => ({ to, when: [{ of, counts: "1" }], chance: null, why: "" })),
});

const RULESET: RuleBook = {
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
  expect(describeCounts(countsIn(counts))).toBe(words);
});

test.each([
  ["1-8", "below", "1"],
  ["0", "sides", "0"],
  ["2-3", "row-above", "2-3"],
  ["4-8", "sides", "2"],
])("%s neighbours, when only those %s count, become %s", (counts, places, expected) => {
  expect(withPlaces({ of: "tree", counts }, placesNamed(places)).counts).toBe(expected);
});

test("one kind may be counted twice, but not among the same neighbours", () => {
  const findingFor = (places: string) => {
    const ruleset = structuredClone(RULESET);
    const { when } = ruleset.species[1].rules[1];
    when.push(withPlaces(when[0], placesNamed(places)));
    return repeatedCondition(ruleset);
  };
  expect(findingFor("above")).toBeUndefined();
  expect(findingFor("all")).toMatchObject({ species: 1, rule: 1 });
});

test("a new name is used wherever the old one was", () => {
  const expected = JSON.stringify(RULESET).replaceAll("fire", "lava");
  expect(rename(RULESET, "fire", "lava")).toEqual(JSON.parse(expected));
});

test("a removal leaves nothing that names what is gone", () => {
  const { ruleset, summary } = remove(RULESET, "fire");
  expect(JSON.stringify(ruleset)).not.toMatch(/fire|hot/);
  expect(ruleset.species[0]).toEqual(RULESET.species[0]);
  expect(summary).toBe(
    "Removed fire, hot. Rules that named it went too, from: tree. It left these groups: all.",
  );
});

test("a renaming holds only while both of its names do", () => {
  const known = [{ from: "fire", to: "lava" }];
  const renamed = rename(RULESET, "fire", "lava");
  expect(renamingsIn(mapSpecies(RULESET, renamed, known))).toEqual(known);
  expect(renamingsIn(mapSpecies(RULESET, RULESET, known))).toEqual([]);
  expect(renamingsIn(mapSpecies(renamed, renamed, known))).toEqual([]);
});

test("the preview joins batches without a gap, and goes on from what is painted", async () => {
  const run = vi.fn(async ({ cells = emptyFrame(2), generation = 0 }: Trial) => ({
    frames: Array.from({ length: 31 }, (_, at) => (at ? `${generation + at}` : cells)),
  }));
  const previewWorld = new PreviewWorld(run);
  previewWorld.restart({ rules: "Life", renamings: [] }, {});
  for (let generation = 1; generation <= 70; generation++) {
    await Promise.resolve();
    previewWorld.advance();
    expect(previewWorld.frame.value).toBe(`${generation}`);
  }
  expect(run).toHaveBeenCalledTimes(3);

  previewWorld.paint([0, 0], 10);
  previewWorld.advance();
  expect(run.mock.lastCall?.[0]).toMatchObject({ cells: previewWorld.frame.value, generation: 70 });
  expect(previewWorld.frame.value).toMatch(/^aa/);
});

test("the preview paints two digits a cell under rules of many species", async () => {
  const previewWorld = new PreviewWorld(async () => ({ frames: [emptyFrame(17)] }));
  previewWorld.restart({ rules: "/2/256", renamings: [] }, {});
  await Promise.resolve();
  previewWorld.paint([0, 0], 200);
  previewWorld.paint([1, 0], 3);
  expect(previewWorld.frame.value).toMatch(/^c8030300/);
  expect(previewWorld.frame.value).toHaveLength(emptyFrame(17).length);
});
