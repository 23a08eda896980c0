// The worlds that one click makes: at most one of each kind is offered again.

import { watchStored, writeStored } from "../browser/storage";
import { isTouchDevice } from "../browser/touch";
import { adminKey } from "../net/admin-key";
import { createWorld } from "../net/api";
import type { Lobby } from "../protocol/generated";
import { enterWorld, type RecentWorld, recentWorlds } from "./recent-worlds";
import { sizeToFill } from "./screen-shape";

/** By the scene that each starts as. `places` end its name. */
const KINDS = {
  welcome: { places: ["Pool", "Lagoon", "Cove", "Pond", "Bay", "Reef"], hasManySpecies: false },
  garden: { places: ["Garden", "Meadow", "Glade", "Grove", "Valley"], hasManySpecies: true },
};
const MOODS = "Sunny Misty Quiet Hidden Lucky Merry Moonlit Breezy Golden Little Wild Secret";

export type OwnKind = keyof typeof KINDS;

export function mayCreateIn(lobby: Lobby | undefined): boolean {
  return adminKey() !== undefined || !lobby?.only_admins_create;
}

/** The last one of that kind, unless it has been forgotten or deleted. */
export function ownWorld(kind: OwnKind): RecentWorld | undefined {
  const id = watchStored("own-worlds")?.[kind];
  return recentWorlds().find((world) => world.id === id);
}

export function isOwnWorld(worldId: string): boolean {
  return Object.values(watchStored("own-worlds") ?? {}).includes(worldId);
}

/** Makes an unlisted world that fills this screen, and goes there. */
export async function startOwnWorld(kind: OwnKind, { max_side }: Lobby): Promise<void> {
  const { places, hasManySpecies } = KINDS[kind];
  const display = { width: innerWidth, height: innerHeight, isTouch: isTouchDevice() };
  const created = await createWorld({
    scene: kind,
    name: `${anyOf(MOODS.split(" "))} ${anyOf(places)}`,
    unlisted: true,
    ...sizeToFill(display, max_side, hasManySpecies),
  });
  writeStored("own-worlds", { ...watchStored("own-worlds"), [kind]: created.id });
  enterWorld(created);
}

function anyOf(words: string[]): string | undefined {
  return words[Math.floor(Math.random() * words.length)];
}
