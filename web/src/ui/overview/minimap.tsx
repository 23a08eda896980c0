import { useLayoutEffect, useRef } from "preact/hooks";
import { ARROWS } from "../../browser/shortcut";
import type { Editor } from "../../editor/editor";
import { drawMinimap, MINIMAP_WINDOW, mappedCells } from "../../overview/draw-minimap";
import type { Palette, Size } from "../../protocol/generated";
import { clamp } from "../../protocol/geometry";
import { anchored, type Camera, extentOf, fromWorld, toWorld } from "../../view/camera";
import type { Viewport } from "../../view/viewport";

/** The share of the view by which an arrow key moves it. */
const ARROW_STEP = 0.25;

/** All of the cells, with a frame around the part in view. A press or a drag moves that. */
export function Minimap({ editor, palette }: { editor: Editor; palette: Palette }) {
  const { session, viewport } = editor;
  const canvas = useRef<HTMLCanvasElement>(null);
  const world = mappedCells(session.scene);
  useLayoutEffect(() => {
    session.subscriptions.want("map", MINIMAP_WINDOW);
    return () => session.subscriptions.want("map");
  }, []);
  useLayoutEffect(
    () => (canvas.current ? drawMinimap(canvas.current, session, palette) : undefined),
    [session.scene.size.value, JSON.stringify(world), palette],
  );

  const { hexagonal } = viewport.camera.value;
  const extent = extentOf(world, hexagonal);
  // It shows the world in a box of that extent, a pixel for each cell.
  const map = anchored(
    { scale: 1, hexagonal },
    [world.x, world.y],
    [extent.width - world.width, 0],
  );

  const goTo = (x: number, y: number) =>
    viewport.centerOn([
      clamp(x, world.x, world.x + world.width),
      clamp(y, world.y, world.y + world.height),
    ]);
  const goToPointer = ({ clientX, clientY }: PointerEvent) => {
    const box = canvas.current?.parentElement?.getBoundingClientRect();
    if (!box) return;
    const scale = extent.width / box.width;
    goTo(...toWorld(map, [(clientX - box.x) * scale, (clientY - box.y) * scale]));
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    event.stopPropagation();
    const { x, y, width, height } = viewport.area.value;
    goTo(x + width * (0.5 + arrow[0] * ARROW_STEP), y + height * (0.5 + arrow[1] * ARROW_STEP));
  };

  return (
    <button
      type="button"
      class="minimap"
      aria-label="Minimap"
      aria-description="The arrow keys move the view"
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        goToPointer(event);
      }}
      onPointerMove={(event) =>
        event.currentTarget.hasPointerCapture(event.pointerId) && goToPointer(event)
      }
      onKeyDown={onKeyDown}
    >
      <span
        class="map"
        data-hexagonal={hexagonal}
        style={{
          "--shape": extent.width / extent.height,
          "--row": world.width / extent.width,
          "--color": palette.species[0]?.color,
        }}
      >
        <canvas ref={canvas} />
        <ViewFrame viewport={viewport} map={map} extent={extent} />
      </span>
    </button>
  );
}

function ViewFrame({ viewport, map, extent }: { viewport: Viewport; map: Camera; extent: Size }) {
  const { freeArea } = viewport.screen.value;
  const camera = viewport.camera.value;
  const [x, y] = fromWorld(map, toWorld(camera, [freeArea.x, freeArea.y]));
  const [width, height] = [freeArea.width / camera.scale, freeArea.height / camera.scale];
  const percent = (cells: number, side: number) => `${clamp((100 * cells) / side, 0, 100)}%`;
  const edges = {
    left: percent(x, extent.width),
    top: percent(y, extent.height),
    right: percent(extent.width - x - width, extent.width),
    bottom: percent(extent.height - y - height, extent.height),
  };
  return <span class="view-frame" data-endless={viewport.world.value.endless} style={edges} />;
}
