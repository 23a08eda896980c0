// The colours in which this player has chosen to see species. A computation follows the choice.

import { isOn } from "../browser/view-settings";
import { COLOR_BLIND_COLORS } from "../protocol/generated";
import { LIGHT_COLOR_BLIND_COLORS, lightColors } from "./light-colors";

/** Takes all of a ruleset's colours as `#rrggbb`, with empty space first. */
export function shownColors(colors: string[]): string[] {
  if (!isOn("colorBlind")) return isOn("light") ? lightColors(colors) : colors;
  const fixed = isOn("light") ? LIGHT_COLOR_BLIND_COLORS : COLOR_BLIND_COLORS;
  // Beyond the last they repeat, so that species with nearby numbers still differ.
  return colors.map(
    (color, number) => fixed[number && 1 + ((number - 1) % (fixed.length - 1))] ?? color,
  );
}

/** A palette or a ruleset with those colours. Those of `Session.palette` are shown ones already. */
export function withShownColors<T extends { species: { color: string }[] }>(palette: T): T {
  const colors = shownColors(palette.species.map(({ color }) => color));
  const species = palette.species.map((one, number) => ({ ...one, color: colors[number] }));
  return { ...palette, species };
}
