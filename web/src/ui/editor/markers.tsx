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
          <Marker
            kind="neighbours"
            area={{ x: inspected[0] - 1, y: inspected[1] - 1, width: 3, height: 3 }}
          />
          <Marker kind="inspected" area={areaBetween(inspected, inspected)} />
        </>
      )}
      <Marker kind="key-cursor" area={cell && !inspected ? areaBetween(cell, cell) : undefined} />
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
  const cells = (count: number) => `calc(${count} * var(--cell))`;
  const corner = { left: cells(area.x), top: cells(area.y) };
  const size = { width: cells(area.width), height: cells(area.height) };
  return (
    <div class={`frame ${kind}`} style={{ ...corner, ...size, "--color": color }}>
      {children}
    </div>
  );
}
