import { adminKey, setAdminKey } from "./admin-key";
import { Keyring } from "./keyring";

/** The strongest key that this browser has for a world, or for the server as a whole. */
export function bestKey(worldId?: string): string | undefined {
  return adminKey() ?? (worldId ? new Keyring(worldId).best : undefined);
}

/** The server does not know `key`. Whatever has taken its place since then stays. */
export function dropKey(key: string, worldId?: string): void {
  if (key === adminKey()) setAdminKey(undefined);
  if (worldId) new Keyring(worldId).forget(key);
}
