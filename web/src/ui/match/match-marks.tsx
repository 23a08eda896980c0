import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Editor } from "../../editor/editor";
import { type Cell, cellsOf } from "../../match/pictures";
import { type MatchView, matchViewOf } from "./match-view";
import "../../styles/match/marks.css";
import { toElement } from "../../view/camera";
import { paintGhost } from "../../view/ghost-layer";

/** The homes, this team's ground and plan, and the look ahead. */
export function MatchMarks({ editor }: { editor: Editor }) {
  const { session, viewport } = editor;
  const view = matchViewOf(editor);
  const size = session.scene.size.value;
  const box = toElement(viewport.camera.value, { x: 0, y: 0, ...size });
  const px = (devicePixels: number) => `${devicePixels / viewport.screen.value.ratio}px`;
  const style = { left: px(box.x), top: px(box.y), width: px(box.width), height: px(box.height) };
  if (session.rewind.inPast.value) return null;
  return (
    <div class="match-marks" style={style}>
      <Plan view={view} />
      {view.lookAhead.frame.value && <LookAheadPicture view={view} />}
    </div>
  );
}

function squares(cells: Cell[]): string {
  return cells.map(({ x, y }) => `M${x} ${y}h1v1h-1z`).join("");
}

function Plan({ view }: { view: MatchView }) {
  const { game, scene, palette } = view.editor.session;
  const [match, plan] = [game.match.value, game.plan.value];
  const ground = useMemo(() => squares(cellsOf(plan?.ground)), [plan]);
  if (match?.phase !== "planning" && match?.phase !== "waiting") return null;
  const { width, height } = scene.size.value;
  const colorOf = (species = 0) => palette.value?.species[species]?.color;
  const planned = cellsOf(plan?.cells);
  return (
    <svg
      viewBox={`0 0 ${width} ${height}`}
      role="img"
      aria-label={plan ? `Your plan, with ${planned.length} cells` : "The teams’ homes"}
    >
      <path class="ground" d={ground} fill={colorOf(game.team.value?.species)} />
      {match.teams.map(({ home, species }) => (
        <rect key={species} class="home" {...home} stroke={colorOf(species)} />
      ))}
      {match.round === 1 &&
        match.teams.map(({ home, name }, team) => (
          <text key={home.x} x={home.x + home.width / 2} y={home.y + 1.8}>
            {team === plan?.team ? "Your home" : name}
          </text>
        ))}
      {planned.map(({ x, y, species }) => (
        <rect
          key={`${x},${y}`}
          class="planned"
          x={x + 0.08}
          y={y + 0.08}
          width={0.84}
          height={0.84}
          rx={0.25}
          fill={colorOf(species)}
        />
      ))}
    </svg>
  );
}

function LookAheadPicture({ view: { lookAhead, editor } }: { view: MatchView }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [frame, palette] = [lookAhead.frame.value, editor.session.palette.value];
  useLayoutEffect(() => {
    if (canvas.current && frame && palette) paintGhost(canvas.current, frame, palette);
  }, [frame, palette]);
  const { width, height } = editor.session.scene.size.value;
  const { x = 0, y = 0, width: across = 0, height: down = 0 } = frame?.area ?? {};
  const share = (part: number, whole: number) => `${(100 * part) / whole}%`;
  return (
    <div
      class="look-ahead"
      style={{ background: palette?.species[0]?.color }}
      // A press here goes back to the plan, and must not also draw on it.
      onPointerDown={(event) => {
        event.stopPropagation();
        lookAhead.stop();
      }}
    >
      <canvas
        ref={canvas}
        style={{
          left: share(x, width),
          top: share(y, height),
          width: share(across, width),
          height: share(down, height),
        }}
      />
      <p class="pill past">Looking {lookAhead.generation.value} generations ahead</p>
    </div>
  );
}
