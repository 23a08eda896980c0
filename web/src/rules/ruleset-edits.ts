// Changes to a ruleset that keep its names consistent. None alters the ruleset that it is given.

import type { Direction, Finding, Rule, RuleBook, SpeciesRules } from "../protocol/generated";
import { bitsOf, placesOf } from "./places";

/** Bright on a dark world, and unlike the built-in species as far as they go. */
export const COLORS = [
  "#2f9e6b",
  "#ff6b4a",
  "#9c81ff",
  "#4fd8e8",
  "#ff9ecb",
  "#b8e04a",
  "#ffa52e",
  "#8a93a8",
  "#e5384f",
  "#fff06a",
];

/** Species and groups share one set of names. */
export function namesIn({ species, groups }: RuleBook): string[] {
  return [...species, ...groups].map(({ name }) => name);
}

export function addSpecies(ruleset: RuleBook): RuleBook {
  const isFree = (color: string) => ruleset.species.every((species) => species.color !== color);
  const color = COLORS.find(isFree) ?? "#ffffff";
  const added = {
    name: unusedName(ruleset, "new species"),
    color,
    material: "flat" as const,
    about: "",
    rules: [],
  };
  return { ...ruleset, species: [...ruleset.species, added] };
}

export function addGroup(ruleset: RuleBook): RuleBook {
  const members = ruleset.species.slice(1).map(({ name }) => name);
  return {
    ...ruleset,
    groups: [...ruleset.groups, { name: unusedName(ruleset, "new group"), members }],
  };
}

export function changeSpecies(ruleset: RuleBook, number: number, change: Partial<SpeciesRules>) {
  const species = ruleset.species.map((one, at) => (at === number ? { ...one, ...change } : one));
  return { ...ruleset, species };
}

/** A rule to start from: the newest species spreads into the others, and wears away itself. */
export function newRule({ species }: RuleBook, number: number): Rule {
  const nameOf = (at: number) => species.at(at)?.name ?? "";
  const other = nameOf(number === species.length - 1 ? 0 : -1);
  return { to: other, when: [{ of: other, counts: "1-8" }], chance: null, why: "" };
}

/** The names that no condition of `rule` counts in just these places yet. */
export function uncounted(ruleset: RuleBook, rule: Rule, places: Direction[]): string[] {
  const there = rule.when.filter((condition) => bitsOf(placesOf(condition)) === bitsOf(places));
  return namesIn(ruleset).filter((name) => there.every(({ of }) => of !== name));
}

/** The first rule that counts one kind twice in the same places, which no file can say. */
export function repeatedCondition({ species }: RuleBook): Finding | undefined {
  for (const [number, { name, rules }] of species.entries()) {
    for (const [rule, { when }] of rules.entries()) {
      const keys = when.map((condition) => `${bitsOf(placesOf(condition))} ${condition.of}`);
      const repeated = when[keys.findIndex((key, at) => keys.indexOf(key) < at)];
      if (!repeated) continue;
      const message = `Rule ${rule + 1} of ${name} counts ${repeated.of} twice among the same neighbours. Choose other neighbours for one of the two conditions, or remove it.`;
      return { message, line: null, species: number, rule };
    }
  }
  return undefined;
}

/** Turns a rule into one that swaps, at first by falling through empty space, or back. */
export function withSwapping(
  ruleset: RuleBook,
  own: SpeciesRules,
  rule: Rule,
  swaps: boolean,
): Rule {
  const { swap: _, ...plain } = rule;
  const empty = ruleset.species[0]?.name ?? "";
  if (!swaps) return { ...plain, to: empty };
  return { ...plain, to: own.name, swap: { with: empty, among: ["below"] } };
}

/** Renames a species or a group, wherever it is named. */
export function rename(ruleset: RuleBook, from: string, to: string): RuleBook {
  const renamed = (name: string) => (name === from ? to : name);
  return {
    ...ruleset,
    groups: ruleset.groups.map(({ name, members }) => ({
      name: renamed(name),
      members: members.map(renamed),
    })),
    species: ruleset.species.map((species) => ({
      ...species,
      name: renamed(species.name),
      rules: species.rules.map((rule) => ({
        ...rule,
        to: renamed(rule.to),
        ...(rule.swap && { swap: { ...rule.swap, with: renamed(rule.swap.with) } }),
        when: rule.when.map((condition) => ({ ...condition, of: renamed(condition.of) })),
      })),
    })),
  };
}

/** Removes a species or a group, any group that it leaves empty, and the rules that name those. */
export function remove(ruleset: RuleBook, name: string): { ruleset: RuleBook; summary: string } {
  const itsGroups = ruleset.groups.filter(({ members }) => members.includes(name));
  const emptied = itsGroups.filter(({ members }) => members.every((member) => member === name));
  const gone = [name, ...emptied.map((group) => group.name)];
  const stays = (it: { name: string }) => !gone.includes(it.name);
  const namesGone = ({ to, swap, when }: Rule) =>
    [swap?.with ?? to, ...when.map(({ of }) => of)].some((it) => gone.includes(it));

  const kept = ruleset.species.filter(stays);
  const species = kept.map((one) => ({ ...one, rules: one.rules.filter((it) => !namesGone(it)) }));
  const groups = ruleset.groups
    .filter(stays)
    .map((group) => ({ ...group, members: group.members.filter((member) => member !== name) }));

  const list = (all: { name: string }[]) => all.map((it) => it.name).join(", ");
  const affected = kept.filter(({ rules }) => rules.some(namesGone));
  const sentences = [
    `Removed ${gone.join(", ")}.`,
    affected.length > 0 && `Rules that named it went too, from: ${list(affected)}.`,
    itsGroups.some(stays) && `It left these groups: ${list(itsGroups.filter(stays))}.`,
  ];
  return { ruleset: { ...ruleset, species, groups }, summary: sentences.filter(Boolean).join(" ") };
}

export function moved<Item>(items: Item[], from: number, to: number): Item[] {
  return items.toSpliced(from, 1).toSpliced(to, 0, ...items.slice(from, from + 1));
}

function unusedName(ruleset: RuleBook, stem: string): string {
  let name = stem;
  for (let number = 2; namesIn(ruleset).includes(name); number++) name = `${stem} ${number}`;
  return name;
}
