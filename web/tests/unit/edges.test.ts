import { expect, test } from "vitest";
import type { Edges } from "../../src/protocol/generated";
import { describeEdges, surfaceOf } from "../../src/rules/edges";

test.each<[Edges, string | undefined, string]>([
  ["wrap", undefined, "wrapping edges"],
  ["sphere", "Sphere", "the edges of a sphere"],
  ["klein:sides", "Klein bottle, sideways", "the edges of a Klein bottle"],
  ["shifted:top", "Shifted torus", "the edges of a shifted torus"],
  ["endless", undefined, "endless edges"],
])("%s is shown as what it is", (edges, label, words) => {
  expect([surfaceOf(edges)?.label, describeEdges(edges)]).toEqual([label, words]);
});
