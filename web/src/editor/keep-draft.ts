import { batch } from "@preact/signals";
import { KeptWork } from "../browser/kept-work";
import { effectUntil } from "../browser/until";
import type { Step } from "../world/step";
import type { Editor } from "./editor";

interface KeptDraft {
  steps: Step[];
  /** It waits for an undo to bring it back. */
  discarded: boolean;
  /** The names that its species' numbers stood for. */
  species: string[];
}

/**
 * Brings back the draft of an earlier visit, and keeps this visit's. Returns the species that the
 * earlier one was drawn with.
 */
export function keepDraft({ session, draft, drawing }: Editor, stop: AbortSignal): string[] {
  const { history } = drawing;
  const kept = new KeptWork<KeptDraft>("drafts", session.worldId);
  const earlier = kept.load();
  if (earlier) {
    batch(() => {
      history.discard(earlier.steps);
      if (!earlier.discarded) history.restoreDiscarded();
    });
  }
  const keep = () => {
    const discarded = history.discarded.value;
    const steps = discarded ?? draft.steps.value;
    // The past has its own palettes.
    if (session.rewind.inPast.value) return;
    const species = session.palette.value?.species.map(({ name }) => name) ?? [];
    kept.save(steps.length > 0 ? { steps, discarded: !!discarded, species } : undefined);
  };
  effectUntil(stop, keep);
  // Another tab on this world may have written since.
  addEventListener("pagehide", keep, { signal: stop });
  return earlier?.species ?? [];
}
