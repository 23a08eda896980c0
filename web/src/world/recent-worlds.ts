// The worlds that this browser made or joined.

import { signal } from "@preact/signals";
import { navigate } from "../browser/route";
import { readStored, watchStored, writeStored } from "../browser/storage";
import { Keyring } from "../net/keyring";
import type { Created, WorldInfo } from "../protocol/generated";

export type RecentWorld = Pick<WorldInfo, "id" | "name"> & {
  /** Of this browser's seat in a match. The server does not say it without waking the world. */
  team?: number;
};

/** What the server said about the world that was made last, until the player has read it. */
export const creationNote = signal<{ worldId: string; text: string }>();

/** The last visited first. */
export function recentWorlds(): RecentWorld[] {
  return watchStored("worlds") ?? [];
}

export function rememberWorld({ id, name }: RecentWorld): void {
  writeStored("worlds", [{ ...recentWorld(id), id, name }, ...allBut(id)]);
}

export function recentWorld(id: string): RecentWorld | undefined {
  return recentWorlds().find((world) => world.id === id);
}

export function rememberTeam(id: string, team: number): void {
  const world = recentWorld(id);
  const seated = world && world.team !== team && { ...world, team };
  if (seated) writeStored("worlds", [seated, ...allBut(id)]);
}

/** Its keys go too. */
export function forgetWorld(id: string): void {
  writeStored("worlds", allBut(id));
  new Keyring(id).discard();
}

/** Goes to a world that was just made, as its host. */
export function enterWorld({ id, keys, note }: Created): void {
  new Keyring(id).keep(keys);
  creationNote.value = note ? { worldId: id, text: note } : undefined;
  navigate(`/w/${id}`);
}

function allBut(id: string): RecentWorld[] {
  return (readStored("worlds") ?? []).filter((world) => world.id !== id);
}
