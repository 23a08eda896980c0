import { untracked } from "@preact/signals";
import { effectUntil } from "../browser/until";
import type { Figure } from "../protocol/generated";
import { speciesIn } from "../view/ghost-layer";
import type { Editor } from "./editor";

/** Drops what the player holds, once new rules give its species' numbers another meaning. */
export function dropStaleSpecies(editor: Editor, stop: AbortSignal): void {
  const { palette, rewind } = editor.session;
  let before: string[] = [];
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
  const { floating, draft, toolbox, importer, session } = editor;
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
  const held = floating.pattern.value ?? importer.mismatch.value;
  if (held && speciesIn(held.stamp.ghost).some(isChanged)) {
    floating.dismiss();
    importer.mismatch.value = undefined;
    dropped.push("floating pattern");
  }
  if (draft.figures.value.some(isStale)) {
    draft.take();
    dropped.push("draft");
  }
  if (dropped.length > 0) {
    session.toasts.warn(`The species changed, so you no longer hold your ${dropped.join(" or ")}.`);
  }
}
