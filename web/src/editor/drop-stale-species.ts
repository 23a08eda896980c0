import { untracked } from "@preact/signals";
import { effectUntil } from "../browser/until";
import type { Figure } from "../protocol/generated";
import { speciesIn } from "../protocol/ghost";
import type { Editor } from "./editor";

/**
 * Drops what the player holds, once new rules give its species' numbers another meaning. A draft
 * from an earlier visit was drawn with the species `drawnWith`.
 */
export function dropStaleSpecies(editor: Editor, drawnWith: string[], stop: AbortSignal): void {
  const { palette, rewind } = editor.session;
  let before = drawnWith;
  effectUntil(stop, () => {
    // The past has its own palettes, but nothing lands there.
    if (rewind.inPast.value || !palette.value) return;
    const after = palette.value.species.map(({ name }) => name);
    const changed = [...before.keys()].filter((number) => before[number] !== after[number]);
    before = after;
    if (changed.length > 0) untracked(() => dropWhatUses(changed, editor));
  });
}

function dropWhatUses(changed: number[], editor: Editor): void {
  const { floating, draft, drawing, toolbox, importer, session } = editor;
  const gesture = toolbox.gesture.value;
  const isChanged = (species: number) => changed.includes(species);
  // Only the server knows what is in a paste.
  const isStale = (figure: Figure) =>
    "species" in figure ? isChanged(figure.species) : figure.type === "paste";
  const dropped: string[] = [];

  if (gesture?.tool.settings && isChanged(gesture.species)) {
    // What a brush has painted so far stands, but a shape has not landed yet.
    if (gesture.figures) toolbox.cancelGesture();
    else toolbox.finishGesture();
  }
  const held = floating.stamp.value ?? importer.mismatch.value?.stamp;
  if (held && speciesIn(held.ghost).some(isChanged)) {
    floating.dismiss();
    importer.mismatch.value = undefined;
    dropped.push("floating pattern");
  }
  const isDraftStale = draft.steps.value.some(({ figures }) => figures.some(isStale));
  if (isDraftStale) {
    drawing.history.discard(draft.take());
    dropped.push("draft");
  }
  if (dropped.length > 0) {
    const news = `The species changed, so you no longer hold your ${dropped.join(" or ")}.`;
    session.toasts.warn(isDraftStale ? `${news} Undo brings the draft back.` : news);
  }
}
