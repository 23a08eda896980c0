import type { Palette } from "../protocol/generated";

/** By species' number. */
export const COLOR_BLIND_COLORS = (
  "#0e1016 #ffffff #cc79a7 #009e73 #d55e00 #0072b2 #f0e442 #56b4e9 " +
  "#e69f00 #5a4a00 #3b2fa0 #c9ffc0 #7a3045 #b9a5ff #707070 #1f4a4a"
).split(" ");

export function colorBlindPalette(palette: Palette): Palette {
  const species = palette.species.map((one, number) => ({
    ...one,
    color: COLOR_BLIND_COLORS[number] ?? one.color,
  }));
  return { ...palette, species };
}
