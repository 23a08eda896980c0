// From afar a glider is one dot of about a pixel, which is all but invisible on a fine screen.

import { overlap } from "../protocol/area";
import { chunkArea } from "../protocol/chunks";
import { fewDots } from "../protocol/planes";
import { type Camera, fromWorld, type Rect, toScreen } from "./camera";
import type { Layer } from "./layers";
import { loneDots } from "./lone-dots";

/** The dots of a chunk that has no more than this are enlarged. */
const MOST_ENLARGED = 32;
/** The side of an enlarged dot, in CSS pixels. */
const ENLARGED_PX = 3;

interface EnlargedDot {
  species: number;
  pixels: Rect;
}

/** The lone dots of a coarse layer, enlarged. `ratio` is device pixels for each CSS pixel. */
export function enlargedDots(
  { level, cells, chunks }: Layer,
  camera: Camera,
  ratio: number,
  isEndless = false,
): EnlargedDot[] {
  const side = Math.round(ENLARGED_PX * ratio);
  const dotSide = 2 ** level;
  if (level === 0 || camera.scale * dotSide >= side) return [];
  const bounds = toScreen(camera, cells);

  return [...chunks].flatMap(([id, planes]) => {
    const chunk = chunkArea(id);
    // There, the gliders that have left a large pattern often share its chunk.
    const dots = isEndless ? loneDots({ level, chunks }, id) : fewDots(planes, MOST_ENLARGED);
    return dots.flatMap(({ x, y, species }) => {
      const [across, down] = fromWorld(camera, [
        chunk.x + (x + 0.5) * dotSide,
        chunk.y + (y + 0.5) * dotSide,
      ]);
      const corner = { x: Math.round(across - side / 2), y: Math.round(down - side / 2) };
      const pixels = overlap({ ...corner, width: side, height: side }, bounds);
      return pixels ? { species, pixels } : [];
    });
  });
}
