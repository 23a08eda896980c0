import { expect, test } from "vitest";
import { COLOR_BLIND_COLORS } from "../../src/protocol/generated";
import { GLYPHS } from "../../src/view/glyphs";
import { parseColor } from "../../src/view/renderer";

/** On linear RGB, row by row: the model of Machado, Oliveira and Fernandes at full severity. */
const VISIONS = {
  "normal vision": [1, 0, 0, 0, 1, 0, 0, 0, 1],
  protanopia: [0.152, 1.053, -0.205, 0.115, 0.786, 0.099, -0.004, -0.048, 1.052],
  deuteranopia: [0.367, 0.861, -0.228, 0.28, 0.673, 0.047, -0.012, 0.043, 0.969],
  tritanopia: [1.256, -0.077, -0.179, -0.078, 0.931, 0.148, 0.005, 0.691, 0.304],
};
/** To XYZ, as shares of white. */
const TO_XYZ = [0.4339, 0.3762, 0.1899, 0.213, 0.715, 0.072, 0.018, 0.109, 0.873];

function times(matrix: number[], vector: number[]): number[] {
  return [0, 3, 6].map((row) => vector.reduce((sum, part, at) => sum + part * matrix[row + at], 0));
}

/** CIELAB, in which a distance of about 2 is just noticeable. */
function seen(color: string, vision: number[]): number[] {
  const linear = parseColor(color)
    .map((channel) => channel / 255)
    .map((share) => (share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4));
  const simulated = times(vision, linear).map((share) => Math.min(Math.max(share, 0), 1));
  const [x, y, z] = times(TO_XYZ, simulated).map((share) =>
    share > 0.008856 ? Math.cbrt(share) : 7.787 * share + 16 / 116,
  );
  return [116 * y - 16, 500 * (x - y), 200 * (y - z)];
}

function closestPair(colors: string[], vision: number[]): number {
  const points = colors.map((color) => seen(color, vision));
  const distances = points.flatMap((a, index) =>
    points.slice(0, index).map((b) => Math.hypot(...a.map((part, at) => part - b[at]))),
  );
  return Math.min(...distances);
}

test.each(Object.entries(VISIONS))("all 16 colours stay apart with %s", (_, vision) => {
  expect(COLOR_BLIND_COLORS).toHaveLength(16);
  expect(closestPair(COLOR_BLIND_COLORS, vision)).toBeGreaterThan(20);
  expect(closestPair(COLOR_BLIND_COLORS.slice(0, 7), vision)).toBeGreaterThan(32);
});

test("the simulation does confuse a red and a green", () => {
  const redAndGreen = ["#c85a32", "#6e8c28"];
  expect(closestPair(redAndGreen, VISIONS["normal vision"])).toBeGreaterThan(50);
  expect(closestPair(redAndGreen, VISIONS.deuteranopia)).toBeLessThan(10);
});

test("each of 16 species has a glyph of its own", () => {
  expect(new Set(GLYPHS).size).toBe(16);
});
