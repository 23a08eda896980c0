import type { ComponentChildren } from "preact";
import type { Editor } from "../../editor/editor";
import { areaBetween, grown, middleOf, overlap, wholeOf } from "../../protocol/area";
import type { Area, Mirror } from "../../protocol/generated";
import { outlinedCells } from "../../view/outlined-cells";
import type { Viewport } from "../../view/viewport";

/** Frames and lines over the world: around what is selected, floating or drafted, and the like. */
export function Markers({ editor }: { editor: Editor }) {
  const { selection, floating, pointer, ghosts, settings, toolbox, session, viewport } = editor;
  const cell = pointer.keyCell.value;
  const inspected = editor.inspector.cell.value;
  const mirror = toolbox.tool.value.settings?.includes("mirror") && settings.mirror.value;
  const CellMarker = viewport.hexagons.value ? HexagonMarker : Marker;
  const isPresent = !session.rewind.inPast.value;
  const drafts = isPresent ? ghosts.othersDrafts.value : [];
  return (
    <>
      {mirror && <Axes mirror={mirror} viewport={viewport} />}
      {drafts.map(({ player, ghost }) => {
        const { name, color } = session.roster.find(player) ?? {};
        return (
          <Marker viewport={viewport} key={player} kind="drafted" area={ghost.area} color={color}>
            <span>{name ? <bdi>{name}</bdi> : "Somebody"}’s draft</span>
          </Marker>
        );
      })}
      <Marker viewport={viewport} kind="selected" area={selection.area.value} />
      {isPresent && <Marker viewport={viewport} kind="floating" area={floating.area.value} />}
      {inspected && (
        <>
          <CellMarker
            viewport={viewport}
            kind="neighbours"
            area={{ x: inspected[0] - 1, y: inspected[1] - 1, width: 3, height: 3 }}
          />
          <CellMarker
            viewport={viewport}
            kind="inspected"
            area={areaBetween(inspected, inspected)}
          />
        </>
      )}
      <CellMarker
        viewport={viewport}
        kind="key-cursor"
        area={cell && !inspected ? areaBetween(cell, cell) : undefined}
      />
    </>
  );
}

function Axes({ mirror, viewport }: { mirror: Mirror; viewport: Viewport }) {
  const [[x, y], box] = [middleOf(wholeOf(viewport.world.value)), outlinedCells(viewport)];
  return (
    <>
      {mirror !== "top-bottom" && <div class="axis vertical" style={{ left: cells(x - box.x) }} />}
      {mirror !== "left-right" && <div class="axis horizontal" style={{ top: cells(y - box.y) }} />}
    </>
  );
}

interface MarkerProps {
  viewport: Viewport;
  kind: string;
  area: Area | undefined;
  color?: string;
  children?: ComponentChildren;
}

function Marker({ viewport, kind, area, color, children }: MarkerProps) {
  const box = area && boxOf(area, viewport);
  if (!box) return null;
  return (
    <div class={`frame ${kind}`} style={{ ...box, "--color": color }}>
      {children}
    </div>
  );
}

/** Around a hexagon, or one with its six neighbours. The points are slanted with the world. */
function HexagonMarker({ viewport, kind, area }: MarkerProps) {
  const box = area && boxOf(area, viewport);
  if (!box) return null;
  const points = area.width === 1 ? "7,5 5,7 1,5 -1,1 1,-1 5,1" : "19,9 19,19 9,19 -1,9 -1,-1 9,-1";
  const side = 6 * area.width;
  return (
    <svg class={`frame ${kind}`} style={box} viewBox={`0 0 ${side} ${side}`} aria-hidden="true">
      <polygon points={points} vector-effect="non-scaling-stroke" />
    </svg>
  );
}

/** In an endless world, it is cut off well outside the screen. */
function boxOf(area: Area, viewport: Viewport) {
  const box = outlinedCells(viewport);
  const part = viewport.world.value.endless ? overlap(area, grown(box, box.width)) : area;
  if (!part) return undefined;
  const { x, y, width, height } = part;
  return {
    left: cells(x - box.x),
    top: cells(y - box.y),
    width: cells(width),
    height: cells(height),
  };
}

function cells(count: number): string {
  return `calc(${count} * var(--cell))`;
}
