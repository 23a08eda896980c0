import { checkRules } from "../net/rules";
import type { Loss, Renaming, RuleBook, RulesReport } from "../protocol/generated";
import { type Lineage, lineageOf, renamingsIn } from "./lineage";

/** Rules in the making. With `toml` or `preset`, that is the draft, and `book` is what came before. */
export interface Draft {
  book: RuleBook;
  lineage: Lineage;
  toml?: string;
  /** A built-in name or a rulestring. */
  preset?: string;
}

/** What the server made of a draft. */
export interface Verdict {
  draft: Draft;
  report: RulesReport;
  renamings: Renaming[];
}

/** The draft as the server takes it, if it is not a book. */
export function textOf({ toml, preset }: Draft): string | undefined {
  return toml ?? preset;
}

/** The report also names the species that go and have no cells. */
export function lossesIn({ report }: Verdict): Loss[] {
  return report.losses.filter(({ cells }) => cells > 0);
}

export async function judge(worldId: string, draft: Draft, base: RuleBook): Promise<Verdict> {
  const rules = textOf(draft);
  if (rules === undefined) {
    const renamings = renamingsIn(draft.lineage);
    return { draft, renamings, report: await checkRules(worldId, { book: draft.book, renamings }) };
  }
  // Only the server can tell which of the renamed species a text still has.
  const report = await checkRules(worldId, { rules, renamings: [] });
  const renamings = report.book ? renamingsIn(lineageOf(base, report.book, draft.lineage)) : [];
  if (renamings.length === 0) return { draft, renamings, report };
  return { draft, renamings, report: await checkRules(worldId, { rules, renamings }) };
}

/** The world's own rules, as a draft that is not changed yet. */
export async function fetchOwnRules(worldId: string): Promise<Verdict> {
  const report = await checkRules(worldId, {});
  const { book } = report;
  if (!book) throw new Error(report.error?.message);
  return { draft: { book, lineage: lineageOf(book, book) }, report, renamings: [] };
}
