import { useLayoutEffect, useRef } from "preact/hooks";
import { ARROWS } from "../../browser/shortcut";
import type { Editor } from "../../editor/editor";
import { drawMinimap, MINIMAP_WINDOW } from "../../overview/draw-minimap";
import type { Palette } from "../../protocol/generated";
import { clamp } from "../../protocol/geometry";

/** The share of the view by which an arrow key moves it. */
const ARROW_STEP = 0.25;

/** The whole world, with a frame around the part in view. A press or a drag moves that. */
export function Minimap({ editor, palette }: { editor: Editor; palette: Palette }) {
  const { session, viewport } = editor;
  const canvas = useRef<HTMLCanvasElement>(null);
  const world = session.scene.size.value;
  useLayoutEffect(() => {
    session.subscriptions.want("map", MINIMAP_WINDOW);
    return () => session.subscriptions.want("map");
  }, []);
  useLayoutEffect(
    () => (canvas.current ? drawMinimap(canvas.current, session, palette) : undefined),
    [world, palette],
  );

  const goTo = (x: number, y: number) =>
    viewport.centerOn([clamp(x, 0, world.width), clamp(y, 0, world.height)]);
  const goToPointer = ({ clientX, clientY }: PointerEvent) => {
    const box = canvas.current?.getBoundingClientRect();
    if (!box) return;
    const scale = world.width / box.width;
    goTo((clientX - box.x) * scale, (clientY - box.y) * scale);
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
        style={{ "--shape": world.width / world.height, "--color": palette.species[0]?.color }}
      >
        <canvas ref={canvas} />
        <ViewFrame editor={editor} />
      </span>
    </button>
  );
}

function ViewFrame({ editor: { session, viewport } }: { editor: Editor }) {
  const { x, y, width, height } = viewport.area.value;
  const world = session.scene.size.value;
  const percent = (cells: number, side: number) => `${clamp((100 * cells) / side, 0, 100)}%`;
  const edges = {
    left: percent(x, world.width),
    top: percent(y, world.height),
    right: percent(world.width - x - width, world.width),
    bottom: percent(world.height - y - height, world.height),
  };
  return <span class="view-frame" style={edges} />;
}
