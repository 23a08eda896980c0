import { expect, test } from "vitest";
import { creditLines } from "../../src/protocol/credit";

const row = (x: number, width: number) => ({ x, y: 0, width, height: 3 });
const PLACED = [
  {
    credit: { name: "Glider", author: "Guy", comments: ["Old."] },
    area: row(0, 3),
    is_main: false,
  },
  { credit: { name: "Block", author: null, comments: ["Old."] }, area: row(9, 2), is_main: false },
];

test.each([
  [row(4, 4), ""],
  [row(2, 4), "#N Glider\n#O Guy\n#C Old.\n"],
  [row(0, 20), "#C Includes Glider, by Guy\n#C Old.\n#C Includes Block\n"],
])("a copy of %j credits the patterns in it", (area, lines) => {
  expect(creditLines(PLACED, area)).toBe(lines);
});
