import { readStored, writeStored } from "../browser/storage";

export function randomToken(): string {
  // `crypto.randomUUID` is missing on plain http.
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The random secret by which servers know this browser again. */
export function playerSecret(): string {
  const known = readStored("player");
  if (known) return known;
  const secret = randomToken();
  writeStored("player", secret);
  return secret;
}
