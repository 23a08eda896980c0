// The edges that join in unusual ways.

import { EDGES, type Edges, SURFACES } from "../protocol/generated";

export const MOST_SHIFT = 32767;

/** Its entry in `SURFACES`. */
export function surfaceOf(edges: Edges | undefined) {
  return SURFACES.find(({ value }) => value === edges);
}

/** Words that can follow "with". */
export function describeEdges(edges: Edges): string {
  const surface = surfaceOf(edges)?.label.replace(/,.*/, "");
  if (surface) return `the edges of a ${surface.replace(/^[^K]/, (first) => first.toLowerCase())}`;
  return `${EDGES.find(({ value }) => value === edges)?.label.toLowerCase() ?? edges} edges`;
}
