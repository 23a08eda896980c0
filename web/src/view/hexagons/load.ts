import { signal } from "@preact/signals";
import type { Palette } from "../../protocol/generated";

export type Hexagons = typeof import("./hexagons");

const loaded = signal<Hexagons | null | undefined>(null);

/**
 * The code that draws hexagons, which few worlds need, or `null` while it is on its way. Nothing if
 * cells are squares, as they also are if it did not load. A computation follows its arrival.
 */
export function hexagonsFor(palette: Palette | undefined): Hexagons | null | undefined {
  if (!palette?.hexagonal) return undefined;
  if (loaded.value === null)
    void import("./hexagons").catch(() => undefined).then((code) => (loaded.value = code));
  return loaded.value;
}
