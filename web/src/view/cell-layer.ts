import { computed, signal } from "@preact/signals";
import { effectUntil } from "../browser/until";
import { isOn } from "../browser/view-settings";
import type { Session } from "../world/session";
import { CalmFilter, holdAt, needsCalming } from "./calm";
import { visibleCells } from "./camera";
import { CanvasRenderer } from "./canvas-renderer";
import { enlargedDots } from "./enlarged-dots";
import { frameEffect } from "./frame-effect";
import { GlyphSheets } from "./glyphs";
import { layersOver } from "./layers";
import { materialsFor } from "./materials/load";
import { bitsFor, parseColor, type Renderer } from "./renderer";
import { coverScreen } from "./screen";
import { subscribeView } from "./subscribe-view";
import { TextureUploads } from "./texture-uploads";
import type { Viewport } from "./viewport";
import { WebGlRenderer } from "./webgl-renderer";

/** Keeps the part of the world that is in view drawn in `host`, with or without its empty space. */
export function showCells(
  host: Element,
  session: Session,
  viewport: Viewport,
  stop: AbortSignal,
  { isTransparent = false } = {},
): void {
  const { scene } = session;
  subscribeView(session, viewport, stop);
  const fallBack = () => {
    renderer.value = new CanvasRenderer(isTransparent);
  };
  const renderer = signal<Renderer>(
    WebGlRenderer.create(fallBack, isTransparent) ?? new CanvasRenderer(isTransparent),
  );
  effectUntil(stop, () => {
    const mounted = renderer.value;
    host.prepend(mounted.canvas);
    return () => mounted.dispose();
  });

  const materialLayer = materialsFor(session, renderer, stop);
  const hold = computed(() => needsCalming(session) && holdAt(session.world.value?.speed ?? 1));
  /** Starts afresh whenever something that the uploads depend on is replaced. */
  const drawing = computed(() => {
    const species = session.palette.value?.species;
    const hexagons = viewport.hexagons.value;
    if (!species || hexagons === null) return undefined;
    const colors = species.map(({ color }) => parseColor(color));
    return {
      target: renderer.value,
      world: scene.size.value,
      species,
      colors,
      hexagons,
      materials: materialLayer.value,
      isCalm: isOn("calm"),
      glyphs: isOn("glyphs") ? new GlyphSheets(colors) : undefined,
      uploads: new TextureUploads(
        renderer.value,
        hold.value ? new CalmFilter(hold.value, bitsFor(species.length)) : undefined,
      ),
    };
  });
  let previous: { drawing: object; generation?: number } | undefined;

  frameEffect(
    () => ({
      drawing: drawing.value,
      camera: viewport.camera.value,
      screen: viewport.screen.value,
      revision: scene.revision.value,
      redraws: materialLayer.value?.redraws.value,
      generation: hold.value ? scene.generation.value : undefined,
    }),
    ({ drawing, camera, screen, generation }) => {
      if (!drawing) return;
      const { target, world, species, colors, hexagons, materials, isCalm, uploads } = drawing;
      if (drawing !== previous?.drawing) {
        target.reset(colors, hexagons);
        materials?.reset(species, hexagons);
      }
      const advanced = generation !== previous?.generation;
      previous = { drawing, generation };

      const visible = visibleCells(camera, world, screen);
      const layers = layersOver(visible, camera.scale, scene);
      uploads.update(layers, advanced);
      coverScreen(target.canvas, screen);
      const glyphs = drawing.glyphs?.at(camera.scale, screen.ratio);
      const top = layers.at(-1);
      if (materials?.takes(top, camera) && top) {
        target.draw(
          camera,
          visible,
          [...layers.slice(0, -1), { ...top, chunks: new Map() }],
          glyphs,
        );
        materials.draw(camera, top, { isCalm, showsGlyphs: glyphs !== undefined });
        return;
      }
      target.draw(camera, visible, layers, glyphs);
      const enlarged = top ? enlargedDots(top, camera, screen.ratio, world.endless) : [];
      for (const { species, pixels } of enlarged) {
        const color = colors[species];
        if (color) target.fill(pixels, color);
      }
    },
    stop,
  );
}
