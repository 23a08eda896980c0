import { expect, test } from "vitest";
import type { Edges } from "../../src/protocol/generated";
import { describeEdges, shiftOf, surfaceOf, withShift } from "../../src/rules/edges";

test.each<[Edges, string | undefined, number, string]>([
  ["wrap", undefined, 0, "wrapping edges"],
  ["sphere", "Sphere", 0, "the edges of a sphere"],
  ["klein:sides+1", "Klein bottle, sideways", 1, "the edges of a Klein bottle"],
  ["shifted:top-12", "Shifted torus", -12, "the edges of a shifted torus"],
  ["endless" as Edges, undefined, 0, "endless edges"],
])("%s is shown as what it is", (edges, label, shift, words) => {
  expect([surfaceOf(edges)?.label, shiftOf(edges), describeEdges(edges)]).toEqual([
    label,
    shift,
    words,
  ]);
});

test.each<[Edges, number, Edges]>([
  ["klein:top", 1, "klein:top+1"],
  ["klein:top+1", 0, "klein:top"],
  ["shifted:sides+1", -3, "shifted:sides-3"],
  ["shifted:sides-3", 0, "shifted:sides+0"],
])("%s shifted by %i is %s", (edges, shift, shifted) => {
  expect(withShift(edges, shift)).toBe(shifted);
});
