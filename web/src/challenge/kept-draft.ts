import { KeptWork } from "../browser/kept-work";
import type { Challenge } from "../protocol/generated";
import { authoring } from "./authoring";

export function keptDraftIn(worldId: string): KeptWork<Challenge> {
  return new KeptWork("challenge-drafts", worldId);
}

/** Opens the author's panel with the draft that was left in this world, or else with `fresh`. */
export function openDraft(worldId: string, fresh: Challenge): void {
  authoring.value ??= keptDraftIn(worldId).load() ?? fresh;
}
