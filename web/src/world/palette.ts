import { COLOR_BLIND_COLORS, type Palette } from "../protocol/generated";

export function colorBlindPalette(palette: Palette): Palette {
  const species = palette.species.map((one, number) => ({
    ...one,
    color: COLOR_BLIND_COLORS[number] ?? one.color,
  }));
  return { ...palette, species };
}
