// Between this browser's storage and a player file.

import { readStored, type Stored, storedNames, writeStored } from "../browser/storage";
import { adminKey } from "../net/admin-key";
import { Keyring } from "../net/keyring";
import { type Entries, FORMAT, type PlayerFile, VERSION } from "./format";
import { mergeEntries } from "./merge";

/** How many of each were new to this browser. */
export interface Added {
  worlds: number;
  stamps: number;
}

/** Everything that is stored, but the admin key. `server` is the address of the lobby. */
export function writePlayerFile(server: string): string {
  const stored = storedEntries();
  const admin = adminKey();
  for (const { worldId, held } of Keyring.all()) {
    // A key that the server has not judged yet may be the admin's.
    const host = held.host === admin ? undefined : held.host;
    // The file is as good as a copy of the link.
    const hostLinkKept = host ? true : undefined;
    stored[`keys/${worldId}`] = { ...held, host, untried: undefined, hostLinkKept };
  }
  const file: PlayerFile = { format: FORMAT, version: VERSION, server, stored };
  // Plain ASCII survives whichever encoding an editor saves it in.
  const escaped = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `${JSON.stringify(file).replace(/[^ -~]/g, escaped)}\n`;
}

/** Adds all of the file, or else throws a sentence and adds none of it. */
export function addPlayerFile({ stored: { admin: _, ...brought } }: PlayerFile): Added {
  const before = storedEntries();
  const after = mergeEntries(before, brought);
  const changed = Object.keys(after).filter((name) => after[name] !== before[name]);
  const write = (from: Entries) => (name: string) =>
    writeStored(name as keyof Stored, from[name] as never);
  if (!changed.every(write(after))) {
    changed.forEach(write(before));
    throw new Error("This browser's storage is full or blocked, so nothing was changed.");
  }
  const count = (list: unknown) => (Array.isArray(list) ? list.length : 0);
  return {
    worlds: count(after.worlds) - count(before.worlds),
    stamps: count(after.stamps) - count(before.stamps),
  };
}

function storedEntries(): Entries {
  const names = storedNames().filter((name) => name !== "admin");
  return Object.fromEntries(names.sort().map((name) => [name, readStored(name)]));
}
