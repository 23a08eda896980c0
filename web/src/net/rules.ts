// The server reads, writes, checks, runs and explains rules.

import type {
  Inspection,
  Moment,
  NewRules,
  RulesDraft,
  RulesReport,
  Trial,
  TrialRun,
} from "../protocol/generated";
import type { Point } from "../protocol/geometry";
import { post, queryOf, requestOf } from "./api";

/** With an empty draft, the report is on the world's own rules. */
export async function checkRules(id: string, draft: Partial<RulesDraft>): Promise<RulesReport> {
  return (await requestOf(id, "/rules/check", post(draft))).json();
}

export async function runTrial(id: string, trial: Trial, signal: AbortSignal): Promise<TrialRun> {
  return (await requestOf(id, "/rules/preview", { ...post(trial), signal })).json();
}

/** Over HTTP, the outcome comes back to the editor that asked. */
export async function applyRules(id: string, rules: NewRules): Promise<void> {
  await requestOf(id, "/intents", post({ type: "rules", ...rules }));
}

/** In the present, unless a moment is given. */
export async function inspectCell(
  worldId: string,
  [x, y]: Point,
  moment: Moment | undefined,
  signal: AbortSignal,
): Promise<Inspection> {
  return (await requestOf(worldId, `/cell?${queryOf({ x, y, ...moment })}`, { signal })).json();
}
