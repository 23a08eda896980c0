import { expect, test } from "vitest";
import { CHUNK_CELLS } from "../../src/protocol/chunks";
import { CalmFilter, holdAt } from "../../src/view/calm";
import { otherOf, speciesOf } from "../../src/view/renderer";

/** How a cell that goes through these species looks in each frame: "1", or "1+2" for a blend. */
function watch(calm: CalmFilter, history: string, advanced = true): string {
  const looks = [...history].map(Number).map((species) => {
    const cells = new Uint8Array(CHUNK_CELLS).fill(species, 0, 1);
    const blend = calm.filter(0, cells, advanced)[0];
    return [...new Set([speciesOf(blend, 4), otherOf(blend, 4)])].sort().join("+");
  });
  return looks.join(" ");
}

test.each([
  ["a strobe becomes one blend", "121212", "1 2 1+2 1+2 1+2 1+2"],
  ["so does one whose frames skip generations", "12112221", "1 2 1+2 1+2 1+2 1+2 1+2 1+2"],
  ["and one that empties its chunk", "10101", "1 0 0+1 0+1 0+1"],
  ["a single change shows at once", "1133", "1 1 3 3"],
  ["a cell that comes to rest shows as it is", "121111", "1 2 1+2 1+2 1+2 1"],
])("%s", (_, history, looks) => {
  expect(watch(new CalmFilter(3, 4), history)).toBe(looks);
});

test("paint on a flickering cell shows as it is", () => {
  const calm = new CalmFilter(3, 4);
  watch(calm, "1212");
  expect(watch(calm, "4", false)).toBe("4");
});

test("a chunk at rest is forgotten", () => {
  const calm = new CalmFilter(2, 4);
  watch(calm, "122");
  expect(calm.isHolding(0)).toBe(true);
  watch(calm, "2");
  expect(calm.isHolding(0)).toBe(false);
});

test("the hold is a frame at least, and stops growing with the frame rate", () => {
  expect([1, 15, 30, 1000].map(holdAt)).toEqual([1, 5, 9, 9]);
});

test("species above 15 blend too", () => {
  const calm = new CalmFilter(3, 8);
  const [, , blend] = [17, 255, 17].map(
    (it) => calm.filter(0, new Uint8Array(CHUNK_CELLS).fill(it), true)[0],
  );
  expect([speciesOf(blend, 8), otherOf(blend, 8)]).toEqual([17, 255]);
});
