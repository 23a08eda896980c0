import { CHUNK_SIDE } from "../protocol/chunks";
import type { Size } from "../protocol/generated";
import type { Rgb } from "../view/renderer";

export const MOST_DOTS = 256;
/** How much a dot with a single cell in it shows at least. Fuller ones show as their light would. */
const FAINTEST = 0.5;

/** How many cells a dot of the minimap covers each way. It divides a chunk's side. */
export function cellsPerDot({ width, height }: Size): number {
  return 2 ** Math.ceil(Math.log2(Math.max(width, height, MOST_DOTS) / MOST_DOTS));
}

/**
 * A chunk as RGBA dots of `step` by `step` cells, with empty space transparent. Every cell counts,
 * so that a glider does not get lost in a huge world.
 */
export function downsample(cells: Uint8Array, step: number, colors: Rgb[]) {
  const side = CHUNK_SIDE / step;
  const dots = new Uint8ClampedArray(side * side * 4);
  for (let dot = 0; dot < side * side; dot++) {
    const corner = (Math.floor(dot / side) * CHUNK_SIDE + (dot % side)) * step;
    let [red, green, blue, filled] = [0, 0, 0, 0];
    for (let row = corner; row < corner + step * CHUNK_SIDE; row += CHUNK_SIDE) {
      for (let at = row; at < row + step; at++) {
        const species = cells[at];
        const color = species && colors[species];
        if (!color) continue;
        red += color[0];
        green += color[1];
        blue += color[2];
        filled++;
      }
    }
    if (filled === 0) continue;
    dots[dot * 4] = red / filled;
    dots[dot * 4 + 1] = green / filled;
    dots[dot * 4 + 2] = blue / filled;
    dots[dot * 4 + 3] = 255 * Math.max(Math.sqrt(filled) / step, FAINTEST);
  }
  return dots;
}
