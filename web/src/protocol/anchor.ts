import type { Anchor, Size } from "./generated";
import type { Point } from "./geometry";

/** Row by row. */
export const ANCHORS: Anchor[] = [
  "top-left",
  "top",
  "top-right",
  "left",
  "center",
  "right",
  "bottom-left",
  "bottom",
  "bottom-right",
];

/** Where the old top left cell lies in the resized world. */
export function anchorOffset(anchor: Anchor, old: Size, resized: Size): Point {
  const index = ANCHORS.indexOf(anchor);
  // `| 0` rounds towards zero, as the server does.
  const shift = (growth: number, halves: number) => ((growth * halves) / 2) | 0;
  return [
    shift(resized.width - old.width, index % 3),
    shift(resized.height - old.height, Math.floor(index / 3)),
  ];
}
