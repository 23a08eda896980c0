// The worlds that this browser made or joined.

import { navigate } from "../browser/route";
import { recall, remember } from "../browser/storage";
import { Keyring } from "../net/keyring";
import type { Created, WorldInfo } from "../protocol/generated";

export type KnownWorld = Pick<WorldInfo, "id" | "name">;

/** The last visited first. */
export function knownWorlds(): KnownWorld[] {
  return recall("worlds") ?? [];
}

export function rememberWorld({ id, name }: KnownWorld): void {
  remember("worlds", [{ id, name }, ...allBut(id)]);
}

/** Its keys go too. */
export function forgetWorld(id: string): void {
  remember("worlds", allBut(id));
  new Keyring(id).discard();
}

/** Goes to a world that was just made, as its host. */
export function enterWorld({ id, keys }: Created): void {
  new Keyring(id).keep(keys);
  navigate(`/w/${id}`);
}

function allBut(id: string): KnownWorld[] {
  return knownWorlds().filter((world) => world.id !== id);
}
