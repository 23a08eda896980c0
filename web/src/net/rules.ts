// The server reads, writes, checks, runs and explains rules.

import type {
  Growth,
  Inspection,
  Moment,
  NamedRule,
  NamedRules,
  NewRules,
  RulesDraft,
  RulesReport,
  Trial,
  TrialRun,
} from "../protocol/generated";
import type { Point } from "../protocol/geometry";
import { post, queryOf, request, requestOf } from "./api";

export async function fetchNamedRules(signal: AbortSignal): Promise<NamedRule[]> {
  const named: NamedRules = await (await request("/rules", { signal })).json();
  return named.rules;
}

/** A random rule that neither dies nor boils. */
export async function fetchSurprise(): Promise<NamedRule> {
  return (await request("/rules/surprise", { method: "POST" })).json();
}

export async function fetchRulePicture(
  { name, density, patch }: NamedRule,
  isStill: boolean,
  signal: AbortSignal,
): Promise<Blob> {
  const query = queryOf({ rules: name, density, patch: patch ?? undefined });
  const path = `/rules/thumbnail.${isStill ? "png" : "gif"}?${query}`;
  return (await request(path, { signal, cache: "default" })).blob();
}

/** A sentence on what would fill an endless world under these rules, if anything would. */
export async function fetchGrowthWarning(rules: string, signal: AbortSignal) {
  const asked = { ...post({ rules, renamings: [] }), signal };
  const growth: Growth = await (await request("/rules/growth", asked)).json();
  return growth.warning;
}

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
