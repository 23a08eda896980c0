import { poll } from "../browser/poll";
import { alignedTo, around, encloses, grown, wholeOf } from "../protocol/area";
import { CHUNK_SIDE, chunkArea, chunksOf, paneArea, paneOver } from "../protocol/chunks";
import type { Area, Palette, Pane } from "../protocol/generated";
import { type Planes, toCells } from "../protocol/planes";
import { needsCalming } from "../view/calm";
import { enlargedDots } from "../view/enlarged-dots";
import { parseColor, type Rgb } from "../view/renderer";
import type { Scene } from "../world/scene";
import type { Session } from "../world/session";
import { cellsPerDot, downsample, MOST_DOTS } from "./downsample";

const INTERVAL_MS = 200;
/** Too slow for the map to strobe. */
const CALM_INTERVAL_MS = 2000;
/** Up to this side a world is enlarged so much that smoothing would blur it. */
const SMALL_SIDE = 100;
/** The map's window needs no more. A finer pane is another window's. */
const MOST_CHUNKS = 4;
/** About how much the page shrinks the map. */
const DOTS_PER_PX = 5 / 3;

export const MINIMAP_WINDOW = { pixels: { width: MOST_DOTS, height: MOST_DOTS } };

/** The map of an endless world grows in steps of so many dots, so that it does not waver. */
const GROWTH_DOTS = 32;

/** What the map shows: the world, or the cells of an endless one together with its home area. */
export function mappedCells(scene: Pick<Scene, "size" | "bounds">): Area {
  const cells = inhabited(scene);
  if (!scene.size.value.endless) return cells;
  const { width, height } = cells;
  // A ship that flies along a row would make the map a thin line.
  const padded = grown(
    cells,
    Math.max(height / 2 - width, 0) / 2,
    Math.max(width / 2 - height, 0) / 2,
  );
  return alignedTo(padded, cellsPerDot(cells) * GROWTH_DOTS);
}

function inhabited({ size, bounds }: Pick<Scene, "size" | "bounds">): Area {
  return around(wholeOf(size.value), bounds.value);
}

/** Keeps the `mappedCells` drawn small, while they stay the same. Returns what stops that. */
export function drawMinimap(
  canvas: HTMLCanvasElement,
  session: Session,
  palette: Palette,
): () => void {
  const { scene } = session;
  const world = mappedCells(scene);
  const colors = palette.species.map(({ color }) => parseColor(color));
  canvas.style.imageRendering = Math.max(world.width, world.height) > SMALL_SIDE ? "" : "pixelated";
  let drawn: Planes[] = [];
  let drawnAt = Number.NEGATIVE_INFINITY;

  return poll(INTERVAL_MS, async () => {
    const pane = paneOfMap(scene);
    if (!pane || (needsCalming(session) && performance.now() - drawnAt < CALM_INTERVAL_MS)) return;
    const shown = chunksOf(pane).map((id) => scene.planes(id));
    if (shown.every((planes, at) => planes === drawn[at])) return;
    drawn = shown;
    drawnAt = performance.now();
    drawPane(canvas, scene, world, pane, colors);
  });
}

function drawPane(
  canvas: HTMLCanvasElement,
  scene: Scene,
  world: Area,
  pane: Pane,
  colors: Rgb[],
): void {
  const step = Math.max(cellsPerDot(inhabited(scene)), 2 ** pane.level);
  const shrinkBy = step >> pane.level;
  canvas.width = Math.ceil(world.width / step);
  canvas.height = Math.ceil(world.height / step);
  const context = canvas.getContext("2d");
  if (!context) return;

  const chunks = new Map(chunksOf(pane).map((id) => [id, scene.planes(id)]));
  for (const [id, planes] of chunks) {
    const { x, y } = chunkArea(id);
    const dots = downsample(toCells(planes), shrinkBy, colors);
    context.putImageData(
      new ImageData(dots, CHUNK_SIDE / shrinkBy),
      (x - world.x) / step,
      (y - world.y) / step,
    );
  }
  const layer = { level: pane.level, cells: world, chunks };
  for (const { species, pixels } of enlargedDots(
    layer,
    { x: -world.x / step, y: -world.y / step, scale: 1 / step },
    DOTS_PER_PX,
    scene.size.value.endless,
  )) {
    context.fillStyle = `rgb(${colors[species]})`;
    context.fillRect(pixels.x, pixels.y, pixels.width, pixels.height);
  }
}

/** Found by what it holds, as its place among the panes changes while windows come and go. */
function paneOfMap(scene: Scene): Pane | undefined {
  const cells = inhabited(scene);
  return scene.panes
    .filter((pane) => encloses(paneArea(pane), cells))
    .map(({ level }) => paneOver(cells, level))
    .findLast(({ columns, rows }) => columns * rows <= MOST_CHUNKS);
}
