import { useSignal } from "@preact/signals";
import { Undo2 } from "lucide-preact";
import type { Editor } from "../../editor/editor";
import { whyNotChangeRules } from "../../rules/change-rules";
import { describeLosses, lossesIn } from "../../rules/losses";
import type { CheckedDraft } from "../../rules/rule-draft";
import type { RuleEditorModel } from "../../rules/rule-editor-model";
import type { Session } from "../../world/session";
import { Confirm } from "../common/confirm";

export function ApplyBar({ editor, model }: { editor: Editor; model: RuleEditorModel }) {
  const confirming = useSignal<CheckedDraft>();
  const isChecking = useSignal(false);
  const isChanged = model.isChanged.value;
  const deniedReason = whyDenied(editor.session);
  const isBusy = isChecking.value || model.isApplying.value;
  const isBarred = deniedReason || model.isInConflict.value || model.report.value?.error;

  const apply = async (checked: CheckedDraft) => {
    const { ruleset, mapping } = checked.draft;
    const isNew = (name: string) => mapping.every(({ to }) => to !== name);
    const isInResult = (name: string) =>
      checked.report.book?.species.some((it) => it.name === name);
    const invented = ruleset.species.findLast(({ name }) => isNew(name) && isInResult(name));
    await model.apply(checked);
    editor.rulesAreOpen.value = false;
    // Whoever invents a species wants to paint with it.
    if (invented && !checked.draft.preset) editor.toolbox.chooseSpeciesNamed(invented.name);
  };
  const checkAndApply = async () => {
    isChecking.value = true;
    const checked = await model.check().finally(() => (isChecking.value = false));
    if (checked.report.error) return;
    if (lossesIn(checked).length > 0) confirming.value = checked;
    else await apply(checked);
  };
  const checked = confirming.value;

  return (
    <div class="apply-bar">
      <button
        type="button"
        class="button"
        aria-label="Undo in the draft"
        disabled={model.earlier.value.length === 0}
        onClick={() => model.undo()}
      >
        <Undo2 /> <span class="optional">Undo</span>
      </button>
      <button type="button" class="button" disabled={!isChanged} onClick={() => model.discard()}>
        Discard
      </button>
      <p class={deniedReason ? "note warning" : "note optional"}>
        {deniedReason ??
          (isChanged
            ? "Only you see this draft until you apply it."
            : "These are the world’s rules.")}
      </p>
      <button
        type="button"
        class="button primary"
        disabled={!isChanged || isBusy || !!isBarred}
        onClick={() => model.reporting(checkAndApply)}
      >
        Apply for everyone
      </button>
      {checked && (
        <Confirm
          title="Remove these cells?"
          text={`${describeLosses(lossesIn(checked))} will become empty space. You can undo this.`}
          action="Remove and apply"
          cancel="Not yet"
          onConfirm={() => model.reporting(() => apply(checked))}
          onClose={() => (confirming.value = undefined)}
        />
      )}
    </div>
  );
}

function whyDenied(session: Session): string | undefined {
  const reason = whyNotChangeRules(session);
  if (reason) return `${reason} You can still try them here, and download them.`;
  return session.isLive.value ? undefined : "Reconnecting…";
}
