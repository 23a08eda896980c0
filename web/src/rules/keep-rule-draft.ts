import { effect } from "@preact/signals";
import { KeptWork } from "../browser/kept-work";
import type { Session } from "../world/session";
import { type CheckedDraft, fetchOwnRules, type RuleDraft } from "./rule-draft";
import { RuleEditorModel } from "./rule-editor-model";

interface KeptRuleDraft {
  /** The rules that it began from, so that a change of the world's meanwhile is noticed. */
  base: CheckedDraft;
  draft: RuleDraft;
}

/** A model whose draft outlasts a reload. It starts with that of an earlier visit, if there is one. */
export async function modelWithKeptDraft(session: Session): Promise<RuleEditorModel> {
  const kept = new KeptWork<KeptRuleDraft>("rule-drafts", session.worldId);
  const earlier = kept.load();
  const base = earlier?.base ?? (await fetchOwnRules(session.worldId));
  const model = new RuleEditorModel(session, base);
  if (earlier) model.draft.value = earlier.draft;
  effect(() => {
    const work = { base: model.base.value, draft: model.draft.value };
    kept.save(model.isChanged.value ? work : undefined);
  });
  return model;
}
