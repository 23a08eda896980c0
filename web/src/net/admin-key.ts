import { signal } from "@preact/signals";
import { readStored, writeStored } from "../browser/storage";

/** Not kept in a variable, so that signing out in one tab holds for all. */
export function adminKey(): string | undefined {
  changes.value;
  return readStored("admin") ?? undefined;
}

export function setAdminKey(key: string | undefined): void {
  writeStored("admin", key ?? null);
  changes.value++;
}

/** Makes whatever has read the key read it again. */
const changes = signal(0);
