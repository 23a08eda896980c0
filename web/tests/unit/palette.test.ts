import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { COLOR_BLIND_COLORS } from "../../src/protocol/generated";
import { GLYPHS, glyphOf } from "../../src/view/glyphs";
import { formatColor, parseColor } from "../../src/world/color";
import { LIGHT_COLOR_BLIND_COLORS, lightColors, PAPER } from "../../src/world/light-colors";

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
  for (const colors of [COLOR_BLIND_COLORS, LIGHT_COLOR_BLIND_COLORS]) {
    expect(colors).toHaveLength(16);
    expect(closestPair(colors, vision)).toBeGreaterThan(20);
    expect(closestPair(colors.slice(0, 7), vision)).toBeGreaterThan(32);
  }
});

test("the simulation does confuse a red and a green", () => {
  const redAndGreen = ["#c85a32", "#6e8c28"];
  expect(closestPair(redAndGreen, VISIONS["normal vision"])).toBeGreaterThan(50);
  expect(closestPair(redAndGreen, VISIONS.deuteranopia)).toBeLessThan(10);
});

test("each of 16 species has a glyph of its own", () => {
  expect(new Set(GLYPHS).size).toBe(16);
});

const RULESETS = new URL("../../../server/engine/rules/", import.meta.url);

function expectLegibleOnPaper(dark: string[]): void {
  const normal = VISIONS["normal vision"];
  const [paper, ...species] = lightColors(dark);
  expect(paper).toBe(PAPER);
  for (const color of species)
    expect(seen(paper, normal)[0] - seen(color, normal)[0]).toBeGreaterThan(22);
  const wanted = Math.min(closestPair(dark.slice(1), normal) / 2, 8);
  expect(closestPair(species, normal), dark.join()).toBeGreaterThanOrEqual(wanted);
}

test.each(readdirSync(RULESETS))("the species of %s stand out on paper, and apart", (file) => {
  const colors = readFileSync(new URL(file, RULESETS), "utf8").match(/#[0-9a-f]{6}/g) ?? [];
  expect(colors.length).toBeGreaterThan(1);
  expectLegibleOnPaper(colors);
});

test("so do pale colours, shades of one colour, and any sixteen", () => {
  expectLegibleOnPaper(["#000000", "#ffffff", "#e0e0e0", "#c0c0c0", "#ffffc0", "#c0ffff"]);
  expectLegibleOnPaper(["#000000", "#ffff00", "#d0d000", "#a0a000", "#707000", "#404000"]);
  let state = 1;
  const channel = () => {
    state = (state * 48_271) % 2_147_483_647;
    return state % 256;
  };
  const anyColor = () => formatColor([channel(), channel(), channel()]);
  for (let round = 0; round < 100; round++) {
    expectLegibleOnPaper(["#0e1016", ...Array.from({ length: 15 }, anyColor)]);
  }
});

test("rules that are made for light space keep their colours", () => {
  expect(lightColors(["#ffffff", "#ffcc00"])).toEqual(["#ffffff", "#ffcc00"]);
});

test("225 species differ in their glyph or their colour-blind colour", () => {
  const looks = Array.from({ length: 225 }, (_, at) => `${at % 15} ${glyphOf(at + 1)}`);
  expect(new Set(looks).size).toBe(225);
  expect(GLYPHS.map((_, species) => glyphOf(species))).toEqual(GLYPHS);
});

test("a gradient of 256 species stays one on paper", () => {
  const reds = Array.from({ length: 255 }, (_, at) => formatColor([255, at, at]));
  const [, ...shown] = lightColors(["#000000", ...reds]);
  const steps = shown
    .slice(1)
    .map((color, at) => closestPair([color, shown[at]], VISIONS["normal vision"]));
  expect(Math.max(...steps)).toBeLessThan(3);
});
