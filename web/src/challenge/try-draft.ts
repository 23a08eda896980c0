import { deleteWorld, post, requestOf } from "../net/api";
import type { Challenge, Intent } from "../protocol/generated";
import { enterWorld, forgetWorld } from "../world/recent-worlds";
import type { Session } from "../world/session";
import { fetchPlaced, makeChallenge } from "./api";
import { keptDraftIn } from "./kept-draft";

/**
 * Goes to a new world in which to play a draft. If the world on show is an earlier version, the new
 * one takes over its placed cells, and replaces it unless somebody else is there.
 */
export async function tryDraft(session: Session, draft: Challenge): Promise<void> {
  const { worldId, world, roster } = session;
  const hints = draft.hints.filter((hint) => hint.trim());
  const created = await makeChallenge(worldId, { ...draft, hints, stars: null });
  if (!world.value?.game) return enterWorld(created);

  // The changes live on in the new world.
  const kept = keptDraftIn(worldId);
  if (kept.load()) kept.save(undefined);
  const isAlone = roster.count.value <= 1;
  // The cells may not fit the new allowances, and then the author starts with none.
  await copyPlaced(worldId, created.id).catch(() => {});
  enterWorld(created);
  if (!isAlone) return;
  await deleteWorld(worldId);
  forgetWorld(worldId);
}

async function copyPlaced(from: string, to: string): Promise<void> {
  const pattern = await fetchPlaced(from);
  const intent: Intent = {
    type: "draw",
    figures: [{ type: "paste", pattern, at: [0, 0], flip: false, turns: 0, replace: false }],
  };
  await requestOf(to, "/intents", post(intent));
}
