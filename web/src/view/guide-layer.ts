import type { ReadonlySignal } from "@preact/signals";
import { isOn } from "../browser/view-settings";
import { clamp } from "../protocol/geometry";
import type { Span } from "../protocol/stroke";
import type { Scene } from "../world/scene";
import { type Camera, type Rect, toScreen, visibleCells } from "./camera";
import { frameEffect } from "./frame-effect";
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
  scene: Scene,
  viewport: Viewport,
  preview: ReadonlySignal<Preview | undefined>,
  stop: AbortSignal,
): void {
  const context = canvas.getContext("2d");
  if (!context) return;
  frameEffect(
    () => [viewport.camera.value, viewport.screen.value, scene.size.value, preview.value] as const,
    ([camera, screen, world, preview]) => {
      coverScreen(canvas, screen);
      context.clearRect(0, 0, screen.width, screen.height);
      const fade = (camera.scale / screen.ratio - GRID_FROM_PX) / (GRID_FULL_PX - GRID_FROM_PX);
      if (fade > 0) drawGrid(context, camera, visibleCells(camera, world, screen), fade);
      if (preview) drawPreview(context, camera, preview);
    },
    stop,
  );
}

function drawGrid(context: CanvasRenderingContext2D, camera: Camera, visible: Rect, fade: number) {
  const { x, y, width, height } = toScreen(camera, visible);
  context.beginPath();
  for (let column = visible.x + 1; column < visible.x + visible.width; column++) {
    context.rect(Math.round(camera.x + column * camera.scale), y, 1, height);
  }
  for (let row = visible.y + 1; row < visible.y + visible.height; row++) {
    context.rect(x, Math.round(camera.y + row * camera.scale), width, 1);
  }
  context.fillStyle = `rgb(110 120 145 / ${0.25 * clamp(fade, 0, 1)})`;
  context.fill();
}

function drawPreview(context: CanvasRenderingContext2D, camera: Camera, { spans, color }: Preview) {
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
  // The rim shows the brush even over cells of its own colour.
  fill(isOn("light") ? "rgb(0 0 0 / 0.6)" : "rgb(255 255 255 / 0.7)", 1);
  for (const { x, y, width, height } of rows) context.clearRect(x, y, width, height);
  fill(`${color}88`, 0);
}
