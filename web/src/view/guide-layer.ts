import type { ReadonlySignal } from "@preact/signals";
import { clamp } from "../protocol/geometry";
import type { Span } from "../protocol/stroke";
import { isLight, parseColor } from "../world/color";
import type { Session } from "../world/session";
import { type Camera, type Rect, toScreen, visibleCells } from "./camera";
import { frameEffect } from "./frame-effect";
import { drawScaleGrid } from "./scale-grid";
import { coverScreen } from "./screen";
import type { Viewport } from "./viewport";

/** Cells that a tool is about to paint. */
export interface Preview {
  spans: Span[];
  color: string;
}

/** Grid lines fade in between these cell widths, in CSS pixels. */
const GRID_FROM_PX = 8;
const GRID_FULL_PX = 24;

/** Keeps the grid lines and the tool's preview drawn on a canvas above the cells. */
export function showGuides(
  canvas: HTMLCanvasElement,
  { scene, palette }: Session,
  viewport: Viewport,
  preview: ReadonlySignal<Preview | undefined>,
  stop: AbortSignal,
): void {
  const context = canvas.getContext("2d");
  if (!context) return;
  frameEffect(
    () => ({
      camera: viewport.camera.value,
      screen: viewport.screen.value,
      hexagons: viewport.hexagons.value,
      world: scene.size.value,
      space: palette.value?.species[0]?.color ?? "#000000",
      preview: preview.value,
    }),
    ({ camera, screen, hexagons, world, space, preview }) => {
      coverScreen(canvas, screen);
      context.clearRect(0, 0, screen.width, screen.height);
      if (hexagons === null) return;
      const draw = hexagons ?? { drawGrid, drawPreview };
      const fade = (camera.scale / screen.ratio - GRID_FROM_PX) / (GRID_FULL_PX - GRID_FROM_PX);
      const lines = `rgb(110 120 145 / ${0.25 * clamp(fade, 0, 1)})`;
      const visible = visibleCells(camera, world, screen);
      if (fade > 0) draw.drawGrid(context, camera, visible, lines);
      // Straight lines would cut through hexagons that are large enough to see.
      if (world.endless && !(hexagons && fade > 0))
        drawScaleGrid(context, camera, visible, screen.ratio);
      // The rim shows the brush even over cells of its own colour.
      const rim = isLight(parseColor(space)) ? "rgb(0 0 0 / 0.6)" : "rgb(255 255 255 / 0.7)";
      if (preview) draw.drawPreview(context, camera, preview.spans, rim, `${preview.color}88`);
    },
    stop,
  );
}

function drawGrid(context: CanvasRenderingContext2D, camera: Camera, visible: Rect, color: string) {
  const { x, y, width, height } = toScreen(camera, visible);
  context.beginPath();
  for (let column = visible.x + 1; column < visible.x + visible.width; column++) {
    context.rect(Math.round(camera.x + column * camera.scale), y, 1, height);
  }
  for (let row = visible.y + 1; row < visible.y + visible.height; row++) {
    context.rect(x, Math.round(camera.y + row * camera.scale), width, 1);
  }
  context.fillStyle = color;
  context.fill();
}

function drawPreview(
  context: CanvasRenderingContext2D,
  camera: Camera,
  spans: Span[],
  rim: string,
  color: string,
) {
  const rows = spans.map(({ y, left, right }) =>
    toScreen(camera, { x: left, y, width: right - left, height: 1 }),
  );
  const fill = (style: string, grow: number) => {
    context.beginPath();
    for (const { x, y, width, height } of rows) {
      context.rect(x - grow, y - grow, width + 2 * grow, height + 2 * grow);
    }
    context.fillStyle = style;
    context.fill();
  };
  fill(rim, 1);
  for (const { x, y, width, height } of rows) context.clearRect(x, y, width, height);
  fill(color, 0);
}
