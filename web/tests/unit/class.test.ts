import { expect, test } from "vitest";
import { pageAt } from "../../src/browser/address";
import { groupedCode, joinPath, plainCode } from "../../src/class/codes";
import { mayLookDifferent, summaryOf } from "../../src/class/progress";
import type { ClassResults, WorldStatus } from "../../src/protocol/generated";

test("a code is read whatever its case and spacing, and its link leads back to it", () => {
  expect(plainCode(" k7m–q4x trp.")).toBe("K7MQ4XTRP");
  expect(["k7mq4xtrp", "k7mq4x", "k7mq", ""].map(groupedCode)).toEqual([
    "K7M-Q4X-TRP",
    "K7M-Q4X",
    "K7M-Q",
    "",
  ]);
  expect(pageAt(joinPath("k7m q4x trp").slice(1))).toEqual({ page: "class", code: "K7M-Q4X-TRP" });
});

test("the summary counts wins only in a challenge, also a win with no cells", () => {
  const pupils = [
    { pupil: { handed_in: 5 }, world: { attempt: { best: 0 } } },
    { pupil: { handed_in: null }, world: { attempt: { best: null } } },
    { pupil: { handed_in: 6 }, world: null },
  ];
  const summary = (challenge: boolean) =>
    summaryOf({ assignment: { challenge }, pupils } as ClassResults);
  expect(summary(true)).toBe("3 pupils · 1 has won · 2 have handed in");
  expect(summary(false)).toBe("3 pupils · 2 have handed in");
});

test("the picture of a copy is fetched again only if it is in use or has changed", () => {
  const world = (players: number, generation: number) => ({ players, generation }) as WorldStatus;
  expect(mayLookDifferent(world(0, 1), world(0, 1))).toBe(false);
  expect(mayLookDifferent(world(0, 1), world(0, 2))).toBe(true);
  expect(mayLookDifferent(world(1, 1), world(1, 1))).toBe(true);
  expect(mayLookDifferent(world(1, 1), world(0, 1))).toBe(true);
});
