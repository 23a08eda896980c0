// The stamps that this browser keeps, for use in any world.

import { readStored, writeStored } from "../browser/storage";
import type { Stamp } from "../protocol/generated";

/** The newest first. */
export function ownStamps(): Stamp[] {
  return readStored("stamps") ?? [];
}

/** Throws a sentence for the player if it cannot be kept. */
export function saveStamp(stamp: Stamp): void {
  if (!stamp.portable) throw new Error("This is too large for a stamp. Export it as a file.");
  const before = ownStamps();
  if (writeStored("stamps", [stamp, ...allBut(stamp)])) return;
  writeStored("stamps", before);
  throw new Error("This browser's storage is full or blocked, so the stamp was not kept.");
}

export function deleteStamp(stamp: Stamp): void {
  writeStored("stamps", allBut(stamp));
}

function allBut({ name, pattern }: Stamp): Stamp[] {
  return ownStamps().filter((kept) => kept.name !== name || kept.pattern !== pattern);
}
