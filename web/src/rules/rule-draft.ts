import { checkRules } from "../net/rules";
import type { Renaming, RuleBook, RulesReport } from "../protocol/generated";
import { repeatedCondition } from "./ruleset-edits";
import { mapSpecies, renamingsIn, renamingsOfStates, type SpeciesMapping } from "./species-mapping";

/** With a `family`, only text can express the rules, and this holds no more than their species. */
export type Ruleset = RuleBook & { family?: string };

/** Unapplied rules. With `toml` or `preset`, that is the draft, and `ruleset` came before it. */
export interface RuleDraft {
  ruleset: Ruleset;
  mapping: SpeciesMapping;
  /** The text of a ruleset or a `.rule` file, or a rulestring that is edited as text. */
  toml?: string;
  /** A built-in name or a rulestring. */
  preset?: string;
}

/** What the server made of a draft. */
export interface CheckedDraft {
  draft: RuleDraft;
  report: RulesReport;
  renamings: Renaming[];
}

/** The draft as the server takes it, if it is not a ruleset. */
export function textOf({ toml, preset }: RuleDraft): string | undefined {
  return toml ?? preset;
}

/** The ruleset of a report without an error. */
export function rulesetIn({ book, palette }: RulesReport): Ruleset | undefined {
  if (book || !palette) return book ?? undefined;
  const { name, about, family } = palette;
  const species = palette.species.map((one) => ({ ...one, rules: [] }));
  return { name, about, family, groups: [], species };
}

export async function checkDraft(
  worldId: string,
  draft: RuleDraft,
  base: Ruleset,
): Promise<CheckedDraft> {
  const rules = textOf(draft);
  if (rules === undefined) {
    const renamings = renamingsIn(draft.mapping);
    const report = await checkRules(worldId, { book: draft.ruleset, renamings });
    // The server can only say that the file has a key twice.
    const error = report.error && (repeatedCondition(draft.ruleset) ?? report.error);
    return { draft, renamings, report: { ...report, error } };
  }
  // Only the server can tell which of the renamed species a text still has.
  const report = await checkRules(worldId, { rules, renamings: [] });
  const renamings = report.book
    ? renamingsIn(mapSpecies(base, report.book, draft.mapping))
    : renamingsOfStates(base, report.palette);
  if (renamings.length === 0) return { draft, renamings, report };
  return { draft, renamings, report: await checkRules(worldId, { rules, renamings }) };
}

/** The world's own rules, as a draft that is not changed yet. */
export async function fetchOwnRules(worldId: string): Promise<CheckedDraft> {
  const report = await checkRules(worldId, {});
  const ruleset = rulesetIn(report);
  if (!ruleset) throw new Error(report.error?.message);
  const toml = ruleset.family ? report.toml : undefined;
  return { draft: { ruleset, mapping: mapSpecies(ruleset, ruleset), toml }, report, renamings: [] };
}
