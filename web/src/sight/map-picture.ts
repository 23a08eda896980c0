import { poll } from "../browser/poll";
import { encloses, wholeOf } from "../protocol/area";
import { CHUNK_SIDE, type ChunkId, chunkArea, chunksOf, paneArea } from "../protocol/chunks";
import type { Palette, Pane } from "../protocol/generated";
import { type Planes, toCells } from "../protocol/planes";
import { parseColor } from "../view/renderer";
import type { Scene } from "../world/scene";
import type { Session } from "../world/session";
import { needsCalming } from "./calm";
import { cellsPerDot, MOST_DOTS, shrink } from "./shrink";

const REST_MS = 200;
/** Too slow for the map to strobe. */
const CALM_REST_MS = 2000;
/** Up to this side a world is enlarged so much that smoothing would blur it. */
const SMALL_SIDE = 100;
/** The server sends no more for the map's window. A pane with more is another window's. */
const MOST_CHUNKS = 4;

export const MAP_WINDOW = { pixels: { width: MOST_DOTS, height: MOST_DOTS } };

/** Keeps a world of one size drawn small. Returns what stops that. */
export function drawMap(canvas: HTMLCanvasElement, session: Session, palette: Palette): () => void {
  const { scene } = session;
  const world = scene.size.value;
  const colors = palette.species.map(({ color }) => parseColor(color));
  canvas.style.imageRendering = Math.max(world.width, world.height) > SMALL_SIDE ? "" : "pixelated";
  const context = canvas.getContext("2d");
  const drawn = new Map<ChunkId, Planes>();
  let drawnLevel: number | undefined;
  let drawnAt = Number.NEGATIVE_INFINITY;

  return poll(REST_MS, async () => {
    const pane = paneOfMap(scene);
    if (!pane || (needsCalming(session) && performance.now() - drawnAt < CALM_REST_MS)) return;
    drawnAt = performance.now();
    const step = Math.max(cellsPerDot(world), 2 ** pane.level);
    if (pane.level !== drawnLevel) {
      canvas.width = Math.ceil(world.width / step);
      canvas.height = Math.ceil(world.height / step);
      drawn.clear();
      drawnLevel = pane.level;
    }
    const shrinkBy = step >> pane.level;
    for (const id of chunksOf(pane)) {
      const planes = scene.planes(id);
      if (drawn.get(id) === planes) continue;
      const { x, y } = chunkArea(id);
      const dots = shrink(toCells(planes), shrinkBy, colors);
      context?.putImageData(new ImageData(dots, CHUNK_SIDE / shrinkBy), x / step, y / step);
      drawn.set(id, planes);
    }
  });
}

/** Found by what it holds, as its place among the panes changes while windows come and go. */
function paneOfMap({ panes, size }: Scene): Pane | undefined {
  return panes.findLast(
    (pane) =>
      pane.columns * pane.rows <= MOST_CHUNKS && encloses(paneArea(pane), wholeOf(size.value)),
  );
}
