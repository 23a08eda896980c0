import { readStored } from "../browser/storage";
import { bestKey, dropKey } from "../net/credentials";
import { playerSecret } from "../net/identity";
import { Keyring } from "../net/keyring";
import type { Hello, Role, WorldInfo } from "../protocol/generated";
import { rememberWorld } from "./recent-worlds";

/** Who a session joins as, and what is remembered of its visit. */
export interface Visitor {
  introduce(): Omit<Hello, "version" | "session">;
  admitted?(key: string, role: Role): void;
  /** The server does not know this key. The next introduction goes without it. */
  rejected(key: string): void;
  saw?(world: WorldInfo): void;
}

/** This browser's player, with all that it holds. */
export function player(worldId: string): Visitor {
  return {
    introduce: () => ({ key: bestKey(worldId), player: playerSecret(), name: readStored("name") }),
    admitted: (key, role) => new Keyring(worldId).confirm(key, role),
    rejected: (key) => dropKey(key, worldId),
    saw: rememberWorld,
  };
}

/** Another site may have framed the page, so it uses nothing of the player's and leaves no trace. */
export function embedViewer(key: string | undefined): Visitor {
  return {
    introduce: () => ({ key, only_watch: true }),
    rejected: () => (key = undefined),
  };
}
