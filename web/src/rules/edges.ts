// The edges that join in unusual ways, and their shifts.

import { EDGES, type Edges, SURFACES } from "../protocol/generated";

export const MOST_SHIFT = 32767;

const withoutShift = (edges: string) => edges.replace(/[+-]\d+$/, "");

/** Its entry in `SURFACES`, whatever its shift. */
export function surfaceOf(edges: Edges | undefined) {
  return SURFACES.find(({ value }) => withoutShift(value) === withoutShift(edges ?? ""));
}

export function shiftOf(edges: Edges): number {
  return Number(edges.slice(withoutShift(edges).length));
}

/** For a shifted torus, and for a Klein bottle, whose shift is 0 or 1. */
export function withShift(edges: Edges, shift: number): Edges {
  const isPlain = shift === 0 && edges.startsWith("klein");
  return `${withoutShift(edges)}${isPlain ? "" : `${shift < 0 ? "" : "+"}${shift}`}` as Edges;
}

/** Words that can follow "with". */
export function describeEdges(edges: Edges): string {
  const surface = surfaceOf(edges)?.label.replace(/,.*/, "");
  if (surface) return `the edges of a ${surface.replace(/^[^K]/, (first) => first.toLowerCase())}`;
  return `${EDGES.find(({ value }) => value === edges)?.label.toLowerCase() ?? edges} edges`;
}
