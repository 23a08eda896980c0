import { worldKeyIn } from "../browser/address";
import { tidyAddress } from "../browser/route";
import { readStored } from "../browser/storage";
import { adminKey } from "../net/admin-key";
import { bestKey, dropKey } from "../net/credentials";
import { playerSecret } from "../net/identity";
import { Keyring } from "../net/keyring";
import type { Hello, Role, WorldInfo } from "../protocol/generated";
import { isVisible } from "../protocol/text";
import { rememberTeam, rememberWorld } from "./recent-worlds";

/** Who a session joins as, and what is remembered of its visit. */
export interface Visitor {
  introduce(): Omit<Hello, "version" | "session">;
  admitted?(key: string, role: Role): void;
  /** That key has turned out to be a seat's in a match. */
  seated?(key: string, team: number): void;
  /** The server does not know this key. The next introduction goes without it. */
  rejected(key: string): void;
  saw?(world: WorldInfo): void;
}

/** This browser's player, with all that it holds. */
export function player(worldId: string): Visitor {
  const keyring = new Keyring(worldId);
  return {
    introduce() {
      const name = readStored("name");
      return {
        key: bestKey(worldId),
        player: playerSecret(worldId),
        name: name && isVisible(name) ? name : undefined,
        only_watch: !adminKey() && keyring.held.onlyWatches !== undefined,
      };
    },
    admitted: (key, role) => keyring.confirm(key, role),
    seated(seat, team) {
      if (keyring.held.seat !== seat) keyring.keepSeats({ seat });
      rememberTeam(worldId, team);
    },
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

/** Where nothing can be stored it stays in the address, or a reload would change the role. */
export function takeKeyFromAddress(worldId: string): void {
  const key = worldKeyIn(location.href);
  if (!key || key === adminKey() || new Keyring(worldId).add(key)) tidyAddress(`/w/${worldId}`);
}
