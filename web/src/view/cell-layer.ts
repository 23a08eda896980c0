import { effect, type ReadonlySignal, signal } from "@preact/signals";
import type { Palette, Size } from "../protocol/generated";
import type { ChunkId } from "../protocol/geometry";
import type { Scene } from "../world/scene";
import { chunksIn, visibleCells } from "./camera";
import { CanvasRenderer } from "./canvas-renderer";
import { frameEffect } from "./frame-effect";
import { parseColor, type Renderer } from "./renderer";
import { coverScreen } from "./screen";
import type { Viewport } from "./viewport";
import { WebGlRenderer } from "./webgl-renderer";

interface Source {
  scene: Scene;
  palette: ReadonlySignal<Palette | undefined>;
}

/** Keeps the world drawn in `host`. It uploads only visible chunks that changed. */
export function showCells(
  host: Element,
  { scene, palette }: Source,
  viewport: Viewport,
  stop: AbortSignal,
): void {
  const fallBack = () => {
    renderer.value = new CanvasRenderer();
  };
  const renderer = signal<Renderer>(WebGlRenderer.create(fallBack) ?? new CanvasRenderer());
  const uploadedRevisions = new Map<ChunkId, number | undefined>();
  /** The uploads are void once any of these is replaced. */
  let resetFor: { target: Renderer; world: Size; palette?: Palette } | undefined;

  const unmount = effect(() => {
    const mounted = renderer.value;
    host.prepend(mounted.canvas);
    return () => mounted.dispose();
  });
  stop.addEventListener("abort", unmount);

  frameEffect(
    () => ({
      target: renderer.value,
      world: scene.size.value,
      palette: palette.value,
      camera: viewport.camera.value,
      screen: viewport.screen.value,
      revision: scene.revision.value,
    }),
    (state) => {
      const { target, world, palette, camera, screen } = state;
      if (!palette) return;
      if (target !== resetFor?.target || world !== resetFor.world || palette !== resetFor.palette) {
        target.reset(palette.species.map(({ color }) => parseColor(color)));
        uploadedRevisions.clear();
        resetFor = state;
      }
      const visible = visibleCells(camera, world, screen);
      for (const id of chunksIn(visible)) {
        if (uploadedRevisions.get(id) === scene.revisionOf(id)) continue;
        target.store(id, scene.cells(id));
        uploadedRevisions.set(id, scene.revisionOf(id));
      }
      coverScreen(target.canvas, screen);
      target.draw(camera, visible);
    },
    stop,
  );
}
