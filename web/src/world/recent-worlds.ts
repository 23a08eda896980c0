// The worlds that this browser made or joined.

import { navigate } from "../browser/route";
import { readStored, writeStored } from "../browser/storage";
import { Keyring } from "../net/keyring";
import type { Created, WorldInfo } from "../protocol/generated";

export type RecentWorld = Pick<WorldInfo, "id" | "name">;

/** The last visited first. */
export function recentWorlds(): RecentWorld[] {
  return readStored("worlds") ?? [];
}

export function rememberWorld({ id, name }: RecentWorld): void {
  writeStored("worlds", [{ id, name }, ...allBut(id)]);
}

/** Its keys go too. */
export function forgetWorld(id: string): void {
  writeStored("worlds", allBut(id));
  new Keyring(id).discard();
}

/** Goes to a world that was just made, as its host. */
export function enterWorld({ id, keys }: Created): void {
  new Keyring(id).keep(keys);
  navigate(`/w/${id}`);
}

function allBut(id: string): RecentWorld[] {
  return recentWorlds().filter((world) => world.id !== id);
}
