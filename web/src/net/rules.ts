// Rulesets in the making. The server reads, writes, checks and runs them.

import type { NewRules, RulesDraft, RulesReport, Trial, TrialRun } from "../protocol/generated";
import { post, requestOf } from "./api";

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
