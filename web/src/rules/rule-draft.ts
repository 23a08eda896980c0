import { checkRules } from "../net/rules";
import type { Loss, Renaming, RuleBook, RulesReport } from "../protocol/generated";
import { repeatedCondition } from "./ruleset-edits";
import { mapSpecies, renamingsIn, type SpeciesMapping } from "./species-mapping";

/** Unapplied rules. With `toml` or `preset`, that is the draft, and `ruleset` came before it. */
export interface RuleDraft {
  ruleset: RuleBook;
  mapping: SpeciesMapping;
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

/** The report also names the species that go and have no cells. */
export function lossesIn({ report }: CheckedDraft): Loss[] {
  return report.losses.filter(({ cells }) => cells > 0);
}

export async function checkDraft(
  worldId: string,
  draft: RuleDraft,
  base: RuleBook,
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
  const renamings = report.book ? renamingsIn(mapSpecies(base, report.book, draft.mapping)) : [];
  if (renamings.length === 0) return { draft, renamings, report };
  return { draft, renamings, report: await checkRules(worldId, { rules, renamings }) };
}

/** The world's own rules, as a draft that is not changed yet. */
export async function fetchOwnRules(worldId: string): Promise<CheckedDraft> {
  const report = await checkRules(worldId, {});
  const { book: ruleset } = report;
  if (!ruleset) throw new Error(report.error?.message);
  return { draft: { ruleset, mapping: mapSpecies(ruleset, ruleset) }, report, renamings: [] };
}
