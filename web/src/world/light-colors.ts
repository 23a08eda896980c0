// A ruleset's colours are made for dark space. These are the same species on paper.

import { clamp } from "../protocol/geometry";
import { formatColor, parseColor, type Rgb } from "./color";
import { distance, type Lab, toLab, toRgb } from "./oklab";

export const PAPER = "#f7f5ef";

/** Found by the same search as the dark ones, among the colours that stand out on paper. */
// biome-ignore format: a table
export const LIGHT_COLOR_BLIND_COLORS = [
  PAPER, "#060d00", "#a763bf", "#35b583", "#ae2d00", "#1a2db5", "#e19d00", "#9f1c77",
  "#f16a42", "#870cff", "#420f7b", "#b6a0ce", "#07333b", "#60230d", "#f02aff", "#64594f",
];

/** Empty space that is lighter than this needs no change. */
const LIGHT_SPACE = 0.85;
const DARKEST = 0.25;
const LIGHTEST = 0.69;
const LIGHTEST_YELLOW = 0.77;
/** Below this chroma a colour is a grey. */
const GREY = 0.04;
/** Species are kept this far apart, or as far as they were. */
const APART = 0.085;
/** More than this cannot be kept apart, and are mostly gradients, which should stay smooth. */
const MOST_KEPT_APART = 32;
/** The changes of lightness and hue that are tried to get there. */
const SHADES = [0, -0.04, 0.04, -0.08, 0.08, -0.12, 0.12, -0.18, 0.18, -0.26, 0.26, -0.36, 0.36];
const TURNS = [0, 0.3, -0.3, 0.6, -0.6];
/** The least noticeable first. */
const CHANGES = TURNS.flatMap((turn) =>
  SHADES.map((shade) => ({ turn, shade, size: Math.abs(shade) + Math.abs(turn) / 4 })),
).sort((a, b) => a.size - b.size);

/** Each species keeps its hue, and is as much darker as it must be to show and to stay distinct. */
export function lightColors(colors: string[]): string[] {
  const labs = colors.map((color) => toLab(parseColor(color)));
  const [space, ...species] = labs;
  if (!space || space[0] > LIGHT_SPACE) return colors;
  if (colors.length > MOST_KEPT_APART) {
    const best = species.flatMap((was, index) => candidatesFor(was, index === 0, 1));
    return [PAPER, ...best.map(formatColor)];
  }
  const placed: { was: Lab; now: Lab }[] = [];

  const shown = species.map((was, index) => {
    const clearance = (rgb: Rgb) => {
      const lab = toLab(rgb);
      const shares = placed.map(
        (other) => distance(lab, other.now) / clamp(distance(was, other.was), 0.001, APART),
      );
      return Math.min(1, ...shares);
    };
    const candidates = candidatesFor(was, index === 0).map((rgb) => ({
      rgb,
      clearance: clearance(rgb),
    }));
    const { rgb } = candidates.reduce((best, it) => (it.clearance > best.clearance ? it : best));
    placed.push({ was, now: toLab(rgb) });
    return formatColor(rgb);
  });
  return [PAPER, ...shown];
}

/** The best first. A white `isFirst` species is what a world is mostly about, and turns to ink. */
function candidatesFor([lightness, red, yellow]: Lab, isFirst: boolean, most?: number): Rgb[] {
  const chroma = Math.hypot(red, yellow);
  const isInk = isFirst && chroma < GREY && lightness > LIGHTEST;
  const ideal = isInk
    ? DARKEST
    : clamp(Math.min(lightness, 0.3 + lightness / 2), DARKEST, LIGHTEST);
  const isYellow = yellow > 2 * Math.abs(red);
  // Dark yellow looks olive, so yellow stays lighter, and turns towards orange as it darkens.
  const lightest = isYellow ? LIGHTEST_YELLOW : LIGHTEST;
  const changes = CHANGES.filter(({ turn }) => !isYellow || turn <= 0);
  return changes.slice(0, most).map(({ turn, shade }) => {
    const shown = clamp(ideal + shade, DARKEST, lightest);
    const hue = Math.atan2(yellow, red) - (isYellow ? Math.min((lightness - shown) * 1.5, 0.5) : 0);
    return toRgb([
      shown,
      // A darker colour needs more chroma to look as vivid.
      1.1 * chroma * Math.cos(hue + turn),
      1.1 * chroma * Math.sin(hue + turn),
    ]);
  });
}
