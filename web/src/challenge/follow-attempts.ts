import { computed, type Signal, untracked } from "@preact/signals";
import { effectUntil } from "../browser/until";
import type { ChallengeRecord } from "../protocol/generated";
import type { Session } from "../world/session";
import { enterForRecord, fetchPlaced } from "./api";
import { isCampaignWorld, leaveOutOfLobby } from "./campaign-worlds";
import { keepPlaced, keepWin } from "./progress";

/** Keeps each win and the cells of each run, and follows the server's record. */
export function followAttempts(
  { worldId, world, game, isLive }: Session,
  record: Signal<ChallengeRecord | undefined>,
  stop: AbortSignal,
): void {
  const { id, creation } = game.challenge.peek() ?? {};
  const best = computed(() => game.attempt.value?.best);
  const isPlacing = computed(() => game.attempt.value?.phase === "placing");

  // Playing needs neither of these requests, and the next win or run repeats them.
  const ignore = () => {};
  effectUntil(stop, () => {
    const cells = best.value;
    // Only a challenge of the campaign or the gallery has a record.
    if (!isLive.value || !(id || creation)) return;
    untracked(() => {
      if (id && typeof cells === "number") keepWin(id, cells);
      // A class would copy the record's solution.
      if (world.value?.class) return;
      enterForRecord(worldId).then((answer) => {
        if (best.value === cells) record.value = answer;
      }, ignore);
    });
  });

  if (id && isCampaignWorld(worldId)) {
    leaveOutOfLobby(worldId);
    const keepCells = () => fetchPlaced(worldId).then((placed) => keepPlaced(id, placed), ignore);
    effectUntil(stop, () => void (isPlacing.value || untracked(keepCells)));
    stop.addEventListener("abort", () => isPlacing.value && keepCells());
  }
}
