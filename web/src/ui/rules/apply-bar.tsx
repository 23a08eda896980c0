import { useSignal } from "@preact/signals";
import { Undo2 } from "lucide-preact";
import type { Editor } from "../../editor/editor";
import { lossesIn, type Verdict } from "../../rules/draft";
import type { Workshop } from "../../rules/workshop";
import type { Session } from "../../world/session";
import { Confirm } from "../common/confirm";
import { sayLosses } from "./findings";

export function ApplyBar({ editor, workshop }: { editor: Editor; workshop: Workshop }) {
  const confirming = useSignal<Verdict>();
  const isChecking = useSignal(false);
  const isChanged = workshop.isChanged.value;
  const obstacle = obstacleTo(editor.session);
  const isBusy = isChecking.value || workshop.isApplying.value;
  const isBarred = obstacle || workshop.isInConflict.value || workshop.report.value?.error;

  const apply = async (verdict: Verdict) => {
    const { book, lineage } = verdict.draft;
    const isNew = (name: string) => lineage.every(({ to }) => to !== name);
    const isKept = (name: string) => verdict.report.book?.species.some((it) => it.name === name);
    const invented = book.species.findLast(({ name }) => isNew(name) && isKept(name));
    await workshop.apply(verdict);
    editor.rulesAreOpen.value = false;
    // Whoever invents a species wants to paint with it.
    if (invented && !verdict.draft.preset) editor.chooseSpeciesNamed(invented.name);
  };
  const checkAndApply = async () => {
    isChecking.value = true;
    const verdict = await workshop.check().finally(() => (isChecking.value = false));
    if (verdict.report.error) return;
    if (lossesIn(verdict).length > 0) confirming.value = verdict;
    else await apply(verdict);
  };
  const verdict = confirming.value;

  return (
    <div class="apply-bar">
      <button
        type="button"
        class="button"
        aria-label="Undo in the draft"
        disabled={workshop.earlier.value.length === 0}
        onClick={() => workshop.undo()}
      >
        <Undo2 /> <span class="optional">Undo</span>
      </button>
      <button type="button" class="button" disabled={!isChanged} onClick={() => workshop.discard()}>
        Discard
      </button>
      <p class={obstacle ? "note warning" : "note optional"}>
        {obstacle ??
          (isChanged
            ? "Only you see this draft until you apply it."
            : "These are the world’s rules.")}
      </p>
      <button
        type="button"
        class="button primary"
        disabled={!isChanged || isBusy || !!isBarred}
        onClick={() => workshop.reporting(checkAndApply)}
      >
        Apply for everyone
      </button>
      {verdict && (
        <Confirm
          title="Remove these cells?"
          text={`${sayLosses(lossesIn(verdict))} will become empty space. You can undo this.`}
          action="Remove and apply"
          cancel="Not yet"
          onConfirm={() => workshop.reporting(() => apply(verdict))}
          onClose={() => (confirming.value = undefined)}
        />
      )}
    </div>
  );
}

function obstacleTo(session: Session): string | undefined {
  const mayTry = "You can still try them here, and download them.";
  if (session.role.value === "viewer") return `Viewers cannot apply rules. ${mayTry}`;
  if (session.obstacleTo("rules")) return `Only hosts may apply rules in this world. ${mayTry}`;
  return session.isLive.value ? undefined : "Reconnecting…";
}
