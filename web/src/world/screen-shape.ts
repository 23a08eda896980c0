// Sizes for new worlds that suit the screen on which they are made.

import { MIN_SIDE, type Size, USUAL_SIZE } from "../protocol/generated";
import { clamp } from "../protocol/geometry";

/** In CSS pixels. Smaller cells are hard to see, and to hit with a finger. */
const SMALLEST_CELL = 5;

/** What a newcomer's bars take of the window, as `layout.css` and `phone.css` arrange them. */
const BARS = {
  mouse: { width: 68, height: 124 },
  touch: { width: 76, height: 140 },
  upright: { width: 8, height: 170 },
  sideways: { width: 106, height: 116 },
};
/** On an upright phone, many species take a second row of the dock. */
const DOCK_ROW = 44;

export interface Display extends Size {
  isTouch: boolean;
}

function barsOn({ width, height, isTouch }: Display, hasManySpecies: boolean): Size {
  if (width >= 600 && height < 560) return BARS.sideways;
  if (width >= 720) return isTouch ? BARS.touch : BARS.mouse;
  return { ...BARS.upright, height: BARS.upright.height + (hasManySpecies ? DOCK_ROW : 0) };
}

/** A world that fills the room between the bars, with no more cells than are usual. */
export function sizeToFill(display: Display, maxSide: number, hasManySpecies = false): Size {
  const bars = barsOn(display, hasManySpecies);
  const [width, height] = [display.width - bars.width, display.height - bars.height];
  const usualCell = Math.sqrt((width * height) / (USUAL_SIZE.width * USUAL_SIZE.height)) || 0;
  const cell = Math.max(SMALLEST_CELL, Math.round(usualCell), Math.max(width, height) / maxSide);
  const side = (pixels: number) => clamp(Math.floor(pixels / cell), MIN_SIDE, maxSide);
  return { width: side(width), height: side(height) };
}

/** `size`, turned upright if the display is an upright phone's. */
export function turnedToSuit(display: Size, { width, height }: Size): Size {
  const isUprightPhone = display.width < 720 && display.height > display.width;
  return isUprightPhone && width > height ? { width: height, height: width } : { width, height };
}
