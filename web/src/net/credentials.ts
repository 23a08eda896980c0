import { adminKey, setAdminKey } from "./admin-key";
import { Keyring } from "./keyring";

/** The strongest key that this browser has for a world, or for the server as a whole. A seat's goes first, as not even an admin can play without it. */
export function bestKey(worldId?: string): string | undefined {
  const keyring = worldId ? new Keyring(worldId) : undefined;
  return keyring?.held.seat ?? adminKey() ?? keyring?.best;
}

/** The server does not know `key`. Whatever has taken its place since then stays. */
export function dropKey(key: string, worldId?: string): void {
  if (key === adminKey()) setAdminKey(undefined);
  if (worldId) new Keyring(worldId).reject(key);
}

/** A link to a world may have held the admin key too, which would outlast signing out. */
export function signInAdmin(key: string): void {
  setAdminKey(key);
  for (const keyring of Keyring.all()) keyring.forget(key);
}

export function signOutAdmin(): void {
  const key = adminKey();
  if (key) for (const keyring of Keyring.all()) keyring.forget(key);
  setAdminKey(undefined);
}
