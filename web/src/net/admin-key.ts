import { watchStored, writeStored } from "../browser/storage";

/** Not kept in a variable, so that signing out in one tab holds for all. */
export function adminKey(): string | undefined {
  return watchStored("admin") ?? undefined;
}

export function setAdminKey(key: string | undefined): void {
  writeStored("admin", key);
}
