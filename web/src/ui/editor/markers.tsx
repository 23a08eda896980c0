import type { ComponentChildren } from "preact";
import type { Editor } from "../../editor/editor";
import { areaBetween } from "../../protocol/area";
import type { Area } from "../../protocol/generated";

/** Frames and lines over the world: around what is selected, floating or drafted, and the like. */
export function Markers({ editor }: { editor: Editor }) {
  const { selection, floating, keyCursor, ghosts, settings, tool, session } = editor;
  const cell = keyCursor.cell.value;
  const inspected = editor.inspector.cell.value;
  const mirror = tool.value.settings?.includes("mirror") && settings.mirror.value;
  const isPresent = !session.rewind.inPast.value;
  const drafts = isPresent ? ghosts.othersDrafts.value : [];
  return (
    <>
      {mirror && mirror !== "top-bottom" && <div class="axis upright" />}
      {mirror && mirror !== "left-right" && <div class="axis level" />}
      {drafts.map(({ player, ghost }) => {
        const { name, color } = session.roster.find(player) ?? {};
        return (
          <Frame key={player} kind="drafted" area={ghost.area} color={color}>
            <span>{name ? <bdi>{name}</bdi> : "Somebody"}’s draft</span>
          </Frame>
        );
      })}
      <Frame kind="selected" area={selection.area.value} />
      {isPresent && <Frame kind="floating" area={floating.area.value} />}
      {inspected && (
        <>
          <Frame
            kind="neighbours"
            area={{ x: inspected[0] - 1, y: inspected[1] - 1, width: 3, height: 3 }}
          />
          <Frame kind="inspected" area={areaBetween(inspected, inspected)} />
        </>
      )}
      <Frame kind="key-cursor" area={cell && !inspected ? areaBetween(cell, cell) : undefined} />
    </>
  );
}

interface FrameProps {
  kind: string;
  area: Area | undefined;
  color?: string;
  children?: ComponentChildren;
}

function Frame({ kind, area, color, children }: FrameProps) {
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
