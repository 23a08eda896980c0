// The stamps that this browser keeps, for use in any world.

import { recall, remember } from "../browser/storage";
import type { Stamp } from "../protocol/generated";

/** The newest first. */
export function ownStamps(): Stamp[] {
  return recall("stamps") ?? [];
}

/** Throws a sentence for the player if it cannot be kept. */
export function keepStamp(stamp: Stamp): void {
  if (!stamp.portable) throw new Error("This is too large for a stamp. Export it as a file.");
  const before = ownStamps();
  if (remember("stamps", [stamp, ...allBut(stamp)])) return;
  remember("stamps", before);
  throw new Error("This browser's storage is full or blocked, so the stamp was not kept.");
}

export function forgetStamp(stamp: Stamp): void {
  remember("stamps", allBut(stamp));
}

function allBut({ name, pattern }: Stamp): Stamp[] {
  return ownStamps().filter((kept) => kept.name !== name || kept.pattern !== pattern);
}
