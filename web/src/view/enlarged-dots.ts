// From afar a glider is one dot of about a pixel, which is all but invisible on a fine screen.

import { overlap } from "../protocol/area";
import { chunkArea } from "../protocol/chunks";
import { fewDots } from "../protocol/planes";
import { type Camera, type Rect, toScreen } from "./camera";
import type { Layer } from "./layers";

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
): EnlargedDot[] {
  const side = Math.round(ENLARGED_PX * ratio);
  const dotSide = 2 ** level;
  if (level === 0 || camera.scale * dotSide >= side) return [];
  const bounds = toScreen(camera, cells);
  const start = (origin: number, corner: number, dot: number) =>
    Math.round(origin + (corner + (dot + 0.5) * dotSide) * camera.scale - side / 2);

  return [...chunks].flatMap(([id, planes]) => {
    const chunk = chunkArea(id);
    return fewDots(planes, MOST_ENLARGED).flatMap(({ x, y, species }) => {
      const corner = { x: start(camera.x, chunk.x, x), y: start(camera.y, chunk.y, y) };
      const pixels = overlap({ ...corner, width: side, height: side }, bounds);
      return pixels ? { species, pixels } : [];
    });
  });
}
