import { expect, test } from "vitest";
import type { Edges } from "../../src/protocol/generated";
import { seamArrows } from "../../src/view/seams";

test.each([
  ["dead", ""],
  ["spiral", ""],
  ["wrap", "top 1>10, bottom 1>10, left 2>10, right 2>10"],
  ["cross", "top 1>10, bottom 1<10, left 2>10, right 2<10"],
  ["sphere", "top 1>10, left 1>10, bottom 2>10, right 2>10"],
  ["klein:top", "top 1>10, bottom 1<10, left 2>10, right 2>10"],
  ["klein:sides+1", "top 1>10, bottom 1>10, left 2>11, right 2<10"],
  ["shifted:top+6", "top 1>13, bottom 1>7, left 2>10, right 2>10"],
  ["shifted:sides-22", "top 1>10, bottom 1>10, left 2>9, right 2>11"],
])("the arrows of %s", (named, expected) => {
  const [edges, shift = 0] = named.split(/(?=[+-])/);
  const arrows = seamArrows(edges as Edges, { width: 20, height: 20 }, Number(shift));
  const written = arrows.map((it) => `${it.side} ${it.pair}${it.isReversed ? "<" : ">"}${it.at}`);
  expect(written.join(", ")).toBe(expected);
});
