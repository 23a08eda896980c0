// How far this browser has come in the campaign.

import { readStored, type Stored, watchStored, writeStored } from "../browser/storage";
import type { Campaign, Challenge, ChallengeInfo } from "../protocol/generated";

export const MOST_STARS = 3;

type Entry = NonNullable<Stored["challenges"][string]>;

export function progressIn(id: string | null): Entry {
  return (id && watchStored("challenges")?.[id]) || {};
}

function change(id: string, changes: Entry): void {
  const all = readStored("challenges");
  writeStored("challenges", { ...all, [id]: { ...all?.[id], ...changes } });
}

export function keepWin(id: string, cells: number): void {
  const best = readStored("challenges")?.[id]?.best;
  if (best === undefined || cells < best) change(id, { best: cells });
}

export function keepPlaced(id: string, placed: string): void {
  change(id, { placed });
}

/** What a win with so many cells earns. No win earns none. */
export function starsFor({ stars }: Challenge, cells: number | undefined): number {
  if (cells === undefined) return 0;
  return stars ? 1 + stars.filter((most) => cells <= most).length : MOST_STARS;
}

/** The most cells that earn more stars than `cells` do, and how many. */
export function nextStar(challenge: Challenge, cells: number) {
  const most = challenge.stars?.find((most) => most < cells);
  return most === undefined ? undefined : { cells: most, stars: starsFor(challenge, most) };
}

export function challengesIn({ chapters }: Campaign): ChallengeInfo[] {
  return chapters.flatMap(({ challenges }) => challenges);
}

/** The first that is not won, looking from the one after `afterId` and then from the start. */
export function nextChallenge(campaign: Campaign, afterId?: string): ChallengeInfo | undefined {
  const all = challengesIn(campaign);
  const at = all.findIndex(({ id }) => id === afterId);
  const others = [...all.slice(at + 1), ...all.slice(0, Math.max(at, 0))];
  return others.find(({ id }) => progressIn(id).best === undefined);
}
