// Each challenge is played in a world of its own. An address may have only so many worlds, and a
// whole class shares one, so a browser keeps the latest few and remembers the cells of the others.

import { navigate } from "../browser/route";
import { readStored, writeStored } from "../browser/storage";
import { type ApiError, deleteWorld } from "../net/api";
import { enterWorld, forgetWorld } from "../world/recent-worlds";
import { fetchPlaced, playChallenge } from "./api";
import { keepPlaced, progressIn } from "./progress";

const MOST_WORLDS = 3;

type Kept = { challenge: string; world: string };

function keptWorlds(): Kept[] {
  return readStored("campaign-worlds") ?? [];
}

function allBut(worldId: string): Kept[] {
  return keptWorlds().filter(({ world }) => world !== worldId);
}

export function isCampaignWorld(worldId: string): boolean {
  return keptWorlds().some(({ world }) => world === worldId);
}

/** The campaign's page leads to it, so the lobby need not. */
export function leaveOutOfLobby(worldId: string): void {
  const others = readStored("worlds")?.filter(({ id }) => id !== worldId);
  writeStored("worlds", others);
}

/** Goes to this browser's world for a challenge, which is made if there is none. */
export async function openChallenge(challenge: string): Promise<void> {
  const kept = keptWorlds().find((it) => it.challenge === challenge);
  if (kept && (await rememberCells(kept))) {
    writeStored("campaign-worlds", [kept, ...allBut(kept.world)]);
    return navigate(`/w/${kept.world}`);
  }
  // One that cannot be deleted now is tried again next time.
  await Promise.allSettled(
    keptWorlds()
      .slice(MOST_WORLDS - 1)
      .map(discard),
  );
  const { placed } = progressIn(challenge);
  const created = await playChallenge(challenge, placed).catch((error) => {
    // The challenge may have changed since those cells were placed.
    if (!placed || !isFinal(error)) throw error;
    return playChallenge(challenge);
  });
  writeStored("campaign-worlds", [{ challenge, world: created.id }, ...keptWorlds()]);
  enterWorld(created);
}

/** Tells whether the world is still there. */
async function rememberCells({ challenge, world }: Kept): Promise<boolean> {
  try {
    keepPlaced(challenge, await fetchPlaced(world));
    return true;
  } catch (error) {
    if (!isFinal(error)) throw error;
    forget(world);
    return false;
  }
}

async function discard(kept: Kept): Promise<void> {
  if (!(await rememberCells(kept))) return;
  await deleteWorld(kept.world).catch((error) => {
    if (!isFinal(error)) throw error;
  });
  forget(kept.world);
}

function forget(worldId: string): void {
  writeStored("campaign-worlds", allBut(worldId));
  forgetWorld(worldId);
}

/** Whether asking again would bring the same refusal. */
function isFinal(error: unknown): boolean {
  const { code = "" } = error as ApiError;
  return ["not_found", "unauthorized", "forbidden", "bad_pattern"].includes(code);
}
