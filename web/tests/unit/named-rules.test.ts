import { expect, test } from "vitest";
import { describeLosses } from "../../src/rules/losses";
import {
  isHexagonal,
  isSameRule,
  isUnlistedRulestring,
  randomFill,
  typedRule,
} from "../../src/rules/named-rules";
import { searchSpecies } from "../../src/ui/common/search";

test("only a search that looks like a new rulestring goes to the server", () => {
  const isNew = (text: string) => isUnlistedRulestring(text, [typedRule("B36/S23")]);
  const rulestrings = ["B2-a/S12", "b3s23", "/2/3", "345/2/4", "W30", "R2,C0,S4,B4", "LifeHistory"];
  expect(rulestrings.filter(isNew)).toEqual(rulestrings);
  expect(["b36/s23", "brain", "day & night", "2x2", "w", ""].filter(isNew)).toEqual([]);
});

test.each([
  ["B3/S23", null, { x: 0, y: 0, width: 40, height: 20 }],
  ["B2/S", 4, { x: 18, y: 8, width: 4, height: 4 }],
  ["B2/S", 30, { x: 5, y: 0, width: 30, height: 20 }],
  ["W110", null, { x: 0, y: 0, width: 40, height: 1 }],
])("%s with a patch of %s is filled within the world", (name, patch, area) => {
  const fill = randomFill({ ...typedRule(name), patch, density: 9 }, { width: 40, height: 20 }, 7);
  expect(fill).toEqual({ type: "scatter", species: 1, area, percent: 9, seed: 7 });
});

test("the losses of many species are summed up", () => {
  const losses = Array.from({ length: 200 }, (_, at) => ({ species: `s${at}`, cells: at ? 2 : 1 }));
  expect(describeLosses(losses.slice(0, 2))).toBe("1 s0 cell and 2 s1 cells");
  expect(describeLosses(losses)).toBe("399 cells of 200 species");
});

test("a species is found by its number before those with that in their name", () => {
  const all = ["void", "dying 2", "wire", "dying 12"].map((label, number) => ({ label, number }));
  expect(searchSpecies("2", all).map(({ number }) => number)).toEqual([2, 1, 3]);
  expect(searchSpecies("", all)).toEqual(all);
});

test("a rule is found however its rulestring is spelt", () => {
  const others = ["b3s23", "23/3", "S32/B3", "3/23", "B3/S23H", "23/3/4"];
  expect(others.filter((text) => isSameRule(text, "B3/S23"))).toEqual(others.slice(0, 3));
  expect(isSameRule("B2/S345/C4", "345/2/4")).toBe(true);
});

test("a rulestring tells whether its picture is slanted", () => {
  const names = ["B2/S34H", "2/2/4H", "b2os2m34h", `MAP${"A".repeat(22)}`, "B3/S23", "Marsh"];
  expect(names.filter((name) => isHexagonal(typedRule(name)))).toEqual(names.slice(0, 4));
});
