// The creations that this browser has published, with the keys that withdraw them.

import { readStored, watchStored, writeStored } from "../browser/storage";
import type { Published } from "../protocol/generated";

/** The latest first. */
export function ownCreationIds(): string[] {
  return (watchStored("creations") ?? []).map(({ id }) => id);
}

export function keyOfCreation(id: string): string | undefined {
  return watchStored("creations")?.find((own) => own.id === id)?.key;
}

export function rememberCreation({ id, key }: Published): void {
  writeStored("creations", [{ id, key }, ...(readStored("creations") ?? [])]);
}

export function forgetCreation(id: string): void {
  const others = readStored("creations")?.filter((own) => own.id !== id);
  writeStored("creations", others);
}
