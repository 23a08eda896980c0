import { readStored, writeStored } from "../browser/storage";

export function randomToken(): string {
  // `crypto.randomUUID` is missing on plain http.
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The random secret by which servers know this browser again. */
export function playerSecret(worldId?: string): string {
  const known = (worldId && readStored(`player/${worldId}`)) || readStored("player");
  if (known) return known;
  const secret = randomToken();
  writeStored("player", secret);
  return secret;
}

/** What this browser has made in a world stays its own, even if it takes on another identity. */
export function keepIdentityIn(worldId: string): void {
  if (!readStored(`player/${worldId}`)) writeStored(`player/${worldId}`, playerSecret());
}
