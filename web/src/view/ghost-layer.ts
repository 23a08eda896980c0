import type { ReadonlySignal } from "@preact/signals";
import { overlap, wholeOf } from "../protocol/area";
import type { Area, Ghost, Palette } from "../protocol/generated";
import { runsOf } from "../protocol/ghost";
import { type Orientation, turnedSize, UPRIGHT } from "../protocol/orientation";
import { type Camera, toScreen } from "./camera";
import { frameEffect } from "./frame-effect";
import { parseColor } from "./renderer";
import { coverScreen } from "./screen";
import type { Viewport } from "./viewport";

/** A ghost, and how it lies in the world. */
export interface GhostView {
  ghost?: Ghost;
  area: Area;
  orientation: Orientation;
  /** All of its area would be emptied first. */
  erases?: boolean;
}

const pictures = new WeakMap<Ghost, { palette: Palette; canvas: HTMLCanvasElement }>();

export function upright(ghost: Ghost): GhostView {
  return { ghost, area: ghost.area, orientation: UPRIGHT };
}

/** Gives a canvas one pixel for each of a ghost's dots. */
export function paintGhost(canvas: HTMLCanvasElement, ghost: Ghost, palette: Palette): void {
  canvas.width = Math.max(Math.ceil(ghost.area.width / ghost.scale), 1);
  canvas.height = Math.max(Math.ceil(ghost.area.height / ghost.scale), 1);
  const image = new ImageData(canvas.width, canvas.height);
  const pixels = new Uint32Array(image.data.buffer);
  const colors = palette.species.flatMap(({ color }) => [...parseColor(color), 255]);
  const pixelOf = new Uint32Array(Uint8Array.from([0, 0, 0, 0, ...colors]).buffer);
  for (const { start, end, value } of runsOf(ghost)) pixels.fill(pixelOf[value] ?? 0, start, end);
  canvas.getContext("2d")?.putImageData(image, 0, 0);
}

/** Keeps ghosts drawn on a canvas above the cells. CSS makes that see-through. */
export function showGhosts(
  canvas: HTMLCanvasElement,
  views: ReadonlySignal<GhostView[]>,
  palette: ReadonlySignal<Palette | undefined>,
  viewport: Viewport,
  stop: AbortSignal,
): void {
  const context = canvas.getContext("2d");
  if (!context) return;
  frameEffect(
    () =>
      [
        views.value,
        palette.value,
        viewport.camera.value,
        viewport.screen.value,
        viewport.hexagons.value,
      ] as const,
    ([views, palette, camera, screen, hexagons]) => {
      // Even an empty layer would have to be blended into every frame.
      canvas.hidden = views.length === 0;
      if (canvas.hidden || !palette || hexagons === null) return;
      coverScreen(canvas, screen);
      context.clearRect(0, 0, screen.width, screen.height);
      context.imageSmoothingEnabled = false;
      for (const view of views) {
        const paint = (context: CanvasRenderingContext2D, camera: Camera) =>
          draw(context, camera, palette, view);
        if (hexagons) hexagons.drawAsHexagons(context, camera, view.area, paint);
        else paint(context, camera);
      }
    },
    stop,
  );
}

function draw(
  context: CanvasRenderingContext2D,
  camera: Camera,
  palette: Palette,
  view: GhostView,
) {
  const { ghost, orientation, erases } = view;
  const box = toScreen(camera, view.area);
  const erased = erases && overlap(box, wholeOf(context.canvas));
  if (erased) {
    context.fillStyle = palette.species[0]?.color ?? "black";
    context.fillRect(erased.x, erased.y, erased.width, erased.height);
  }
  if (!ghost) return;
  const { width, height } = turnedSize(box, orientation);
  const dots = [0, 0, ghost.area.width / ghost.scale, ghost.area.height / ghost.scale] as const;
  context.save();
  context.translate(box.x + box.width / 2, box.y + box.height / 2);
  context.rotate((orientation.turns * Math.PI) / 2);
  if (orientation.flip) context.scale(-1, 1);
  context.drawImage(pictureOf(ghost, palette), ...dots, -width / 2, -height / 2, width, height);
  context.restore();
}

function pictureOf(ghost: Ghost, palette: Palette): HTMLCanvasElement {
  const kept = pictures.get(ghost);
  if (kept?.palette === palette) return kept.canvas;
  const canvas = document.createElement("canvas");
  paintGhost(canvas, ghost, palette);
  pictures.set(ghost, { palette, canvas });
  return canvas;
}
