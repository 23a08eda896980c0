import type { Palette } from "../protocol/generated";

/**
 * By species' number. They were found by a search that pushes the closest pair apart under each of
 * the three dichromacies, and the first seven, which most rules stay within, furthest.
 */
export const COLOR_BLIND_COLORS = [
  ...["#0e1016", "#f5f5f5", "#ac3fa1", "#3cb884", "#b73400", "#2a56e5", "#ffc92a", "#ea8bc1"],
  ...["#e47a15", "#d4a5fe", "#85ba61", "#865571", "#636645", "#afff81", "#6affaf", "#9c81ff"],
];

export function colorBlindPalette(palette: Palette): Palette {
  const species = palette.species.map((one, number) => ({
    ...one,
    color: COLOR_BLIND_COLORS[number] ?? one.color,
  }));
  return { ...palette, species };
}
