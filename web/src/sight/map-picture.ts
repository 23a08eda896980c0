import { poll } from "../browser/poll";
import type { Palette } from "../protocol/generated";
import { CHUNK_SIDE, type ChunkId, chunkCorner } from "../protocol/geometry";
import { chunksIn } from "../view/camera";
import { parseColor } from "../view/renderer";
import type { Session } from "../world/session";
import { needsCalming } from "./calm";
import { cellsPerDot, shrink } from "./shrink";

const REST_MS = 200;
/** Too slow for the map to strobe. */
const CALM_REST_MS = 2000;
/** A busy world is drawn in slices of this long, one to an animation frame. */
const SLICE_MS = 3;
/** Up to this side a world is enlarged so much that smoothing would blur it. */
const SMALL_SIDE = 100;

/** Keeps a world of one size drawn small, a changed chunk at a time. Returns what stops that. */
export function drawMap(canvas: HTMLCanvasElement, session: Session, palette: Palette): () => void {
  const { scene } = session;
  const world = scene.size.value;
  const colors = palette.species.map(({ color }) => parseColor(color));
  const step = cellsPerDot(world);
  const side = CHUNK_SIDE / step;
  canvas.width = Math.ceil(world.width / step);
  canvas.height = Math.ceil(world.height / step);
  canvas.style.imageRendering = Math.max(world.width, world.height) > SMALL_SIDE ? "" : "pixelated";
  const context = canvas.getContext("2d");
  const chunks = chunksIn({ x: 0, y: 0, ...world });
  const drawnRevisions = new Map<ChunkId, number | undefined>();
  let drawnAt = Number.NEGATIVE_INFINITY;

  const drawChunk = (id: ChunkId) => {
    const [x, y] = chunkCorner(id);
    const cells = scene.cells(id);
    if (!cells) context?.clearRect(x / step, y / step, side, side);
    else
      context?.putImageData(new ImageData(shrink(cells, step, colors), side), x / step, y / step);
    drawnRevisions.set(id, scene.revisionOf(id));
  };

  return poll(REST_MS, async (stop) => {
    if (needsCalming(session) && performance.now() - drawnAt < CALM_REST_MS) return;
    drawnAt = performance.now();
    let sliceStart = drawnAt;
    for (const id of chunks) {
      if (stop.aborted) return;
      if (drawnRevisions.get(id) === scene.revisionOf(id)) continue;
      drawChunk(id);
      if (performance.now() - sliceStart < SLICE_MS) continue;
      await new Promise(requestAnimationFrame);
      sliceStart = performance.now();
    }
  });
}
