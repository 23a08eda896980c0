import { expect, test } from "vitest";
import { ANCHORS, anchorOffset } from "../../src/protocol/anchor";

const OLD = { width: 10, height: 20 };
const WIDER_AND_LOWER = { width: 15, height: 13 };

test("each anchor keeps its side in place, and halves round towards zero", () => {
  const offsets = ANCHORS.map((anchor) => anchorOffset(anchor, OLD, WIDER_AND_LOWER));
  expect(offsets.join(" ")).toBe("0,0 2,0 5,0 0,-3 2,-3 5,-3 0,-7 2,-7 5,-7");
});

test("resizing back puts every cell back", () => {
  expect(anchorOffset("center", WIDER_AND_LOWER, OLD)).toEqual([-2, 3]);
});
