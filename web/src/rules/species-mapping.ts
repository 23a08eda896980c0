import type { Renaming, RuleBook } from "../protocol/generated";

/** For each of the world's species that a draft still has, its name there and its name here. */
export type SpeciesMapping = Renaming[];

/** Keeps what is `known` as far as both rulesets bear it out, and pairs the rest by name. */
export function mapSpecies(
  world: RuleBook,
  draft: RuleBook,
  known: SpeciesMapping = [],
): SpeciesMapping {
  const has = ({ species }: RuleBook, name: string) => species.some((it) => it.name === name);
  const kept = known.filter(({ from, to }) => has(world, from) && has(draft, to));
  const isUnpaired = (name: string) => !kept.some(({ from, to }) => from === name || to === name);
  const namesakes = world.species.filter(({ name }) => has(draft, name) && isUnpaired(name));
  return [...kept, ...namesakes.map(({ name }) => ({ from: name, to: name }))];
}

export function renamingsIn(mapping: SpeciesMapping): Renaming[] {
  return mapping.filter(({ from, to }) => from !== to);
}

type States = { family?: string; species: { name: string }[] } | null | undefined;

/** From one rule file to another, a cell keeps its state number, as it does in Golly. */
export function renamingsOfStates(before: States, after: States): Renaming[] {
  if (before?.family !== "table" || after?.family !== "table") return [];
  const pairs = before.species.flatMap(({ name }, number) => {
    const to = after.species[number]?.name;
    return to === undefined ? [] : [{ from: name, to }];
  });
  return renamingsIn(pairs);
}
