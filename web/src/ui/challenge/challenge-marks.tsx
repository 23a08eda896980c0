import { authoring } from "../../challenge/authoring";
import { placeNames } from "../../challenge/zone-names";
import type { Editor } from "../../editor/editor";
import { wholeOf } from "../../protocol/area";
import type { Area, Attempt, Challenge } from "../../protocol/generated";
import "../../styles/challenge/marks.css";
import { toElement, toScreen } from "../../view/camera";
import { PlacedMarks } from "./placed-marks";

/** The zones with their names. While cells are placed, where none may go is dimmed. */
export function ChallengeMarks({ editor: { session, viewport, toolbox } }: { editor: Editor }) {
  const draft = authoring.value;
  const challenge = draft ?? session.game.challenge.value?.challenge;
  if (!challenge) return null;
  const attempt = draft ? undefined : session.game.attempt.value;
  const { ratio, freeArea } = viewport.screen.value;
  const inCssPixels = ({ x, y, width, height }: Area) => ({
    x: x / ratio,
    y: y / ratio,
    width: width / ratio,
    height: height / ratio,
  });
  const onScreen = (area: Area) => inCssPixels(toElement(viewport.camera.value, area));
  // A slanted zone is named at its top row.
  const around = (area: Area) => ({
    ...onScreen(area),
    height: toScreen(viewport.camera.value, area).height / ratio,
  });
  const boxOf = ({ x, y, width, height }: Area) => ({
    left: `${x}px`,
    top: `${y}px`,
    width: `${width}px`,
    height: `${height}px`,
  });
  const [world, free] = [onScreen(wholeOf(session.scene.size.value)), inCssPixels(freeArea)];
  const zones = challenge.zones.map(({ name, area }) => ({ name, area: onScreen(area) }));
  const names = placeNames(
    challenge.zones.map(({ name, area }) => ({ name, area: around(area) })),
    free,
  );
  const yards = zones.filter(({ name }) => isYard(challenge, name));
  const isLimited = challenge.allow.every(({ zone }) => zone);
  const dragged = draft && toolbox.areaPicker.dragged.value;

  return (
    <div class="zones" data-phase={attempt?.phase}>
      {isLimited && attempt?.phase === "placing" && (
        <svg aria-hidden="true">
          <mask id="outside-yards">
            <rect {...world} fill="white" />
            {yards.map(({ name, area }) => (
              <rect key={name} {...area} fill="black" />
            ))}
          </mask>
          <g mask="url(#outside-yards)">
            <rect {...world} class="closed" />
          </g>
        </svg>
      )}
      {attempt && <PlacedMarks session={session} box={world} />}
      {zones.map(({ name, area }, at) => (
        <div
          key={name}
          class="zone"
          data-kind={isYard(challenge, name) ? "yard" : "goal"}
          data-state={attempt && stateOf(name, challenge, attempt)}
        >
          <div style={boxOf(area)} />
          <bdi style={boxOf(names[at] ?? area)}>{name}</bdi>
        </div>
      ))}
      {dragged && (
        <div class="zone" data-kind="yard">
          <div style={boxOf(onScreen(dragged))} />
        </div>
      )}
    </div>
  );
}

/** Whether cells may be placed in this zone. */
function isYard({ allow }: Challenge, name: string): boolean {
  return allow.some(({ zone }) => zone === name);
}

function stateOf(zone: string, { goals }: Challenge, attempt: Attempt) {
  const own = attempt.goals.filter((_, at) => goals[at]?.zone === zone);
  if (attempt.phase === "placing" || own.length === 0) return undefined;
  if (own.some(({ state }) => state === "failed")) return "failed";
  return own.every(({ state }) => state === "met") ? "met" : undefined;
}
