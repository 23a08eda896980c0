import type { ComponentChildren } from "preact";
import type { Editor } from "../../editor/editor";
import { areaBetween } from "../../protocol/area";
import type { Area } from "../../protocol/generated";

/** Frames and lines over the world: around what is selected, floating or drafted, and the like. */
export function Markers({ editor }: { editor: Editor }) {
  const { selection, floating, pointer, ghosts, settings, toolbox, session } = editor;
  const cell = pointer.keyCell.value;
  const inspected = editor.inspector.cell.value;
  const mirror = toolbox.tool.value.settings?.includes("mirror") && settings.mirror.value;
  const CellMarker = editor.viewport.hexagons.value ? HexagonMarker : Marker;
  const isPresent = !session.rewind.inPast.value;
  const drafts = isPresent ? ghosts.othersDrafts.value : [];
  return (
    <>
      {mirror && mirror !== "top-bottom" && <div class="axis vertical" />}
      {mirror && mirror !== "left-right" && <div class="axis horizontal" />}
      {drafts.map(({ player, ghost }) => {
        const { name, color } = session.roster.find(player) ?? {};
        return (
          <Marker key={player} kind="drafted" area={ghost.area} color={color}>
            <span>{name ? <bdi>{name}</bdi> : "Somebody"}’s draft</span>
          </Marker>
        );
      })}
      <Marker kind="selected" area={selection.area.value} />
      {isPresent && <Marker kind="floating" area={floating.area.value} />}
      {inspected && (
        <>
          <CellMarker
            kind="neighbours"
            area={{ x: inspected[0] - 1, y: inspected[1] - 1, width: 3, height: 3 }}
          />
          <CellMarker kind="inspected" area={areaBetween(inspected, inspected)} />
        </>
      )}
      <CellMarker
        kind="key-cursor"
        area={cell && !inspected ? areaBetween(cell, cell) : undefined}
      />
    </>
  );
}

interface MarkerProps {
  kind: string;
  area: Area | undefined;
  color?: string;
  children?: ComponentChildren;
}

function Marker({ kind, area, color, children }: MarkerProps) {
  if (!area) return null;
  return (
    <div class={`frame ${kind}`} style={{ ...boxOf(area), "--color": color }}>
      {children}
    </div>
  );
}

/** Around a hexagon, or one with its six neighbours. The points are slanted with the world. */
function HexagonMarker({ kind, area }: MarkerProps) {
  if (!area) return null;
  const points = area.width === 1 ? "7,5 5,7 1,5 -1,1 1,-1 5,1" : "19,9 19,19 9,19 -1,9 -1,-1 9,-1";
  const side = 6 * area.width;
  return (
    <svg
      class={`frame ${kind}`}
      style={boxOf(area)}
      viewBox={`0 0 ${side} ${side}`}
      aria-hidden="true"
    >
      <polygon points={points} vector-effect="non-scaling-stroke" />
    </svg>
  );
}

function boxOf({ x, y, width, height }: Area) {
  const cells = (count: number) => `calc(${count} * var(--cell))`;
  return { left: cells(x), top: cells(y), width: cells(width), height: cells(height) };
}
