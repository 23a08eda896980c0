import { authoring } from "../../challenge/authoring";
import type { Editor } from "../../editor/editor";
import { wholeOf } from "../../protocol/area";
import type { Area, Attempt, Challenge } from "../../protocol/generated";
import "../../styles/challenge/marks.css";
import { toScreen } from "../../view/camera";

/** The room that a zone's name takes above or below it, in CSS pixels. */
const NAME_HEIGHT = 22;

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
  const onScreen = (area: Area) => inCssPixels(toScreen(viewport.camera.value, area));
  const boxOf = ({ x, y, width, height }: Area) => ({
    left: `${x}px`,
    top: `${y}px`,
    width: `${width}px`,
    height: `${height}px`,
  });
  const [world, free] = [onScreen(wholeOf(session.scene.size.value)), inCssPixels(freeArea)];
  const yards = challenge.zones.filter(({ name }) => isYard(challenge, name));
  const isLimited = challenge.allow.every(({ zone }) => zone);
  const dragged = draft && toolbox.areaPicker.dragged.value;

  return (
    <div class="zones" data-phase={attempt?.phase}>
      {isLimited && attempt?.phase === "placing" && (
        <svg aria-hidden="true">
          <mask id="outside-yards">
            <rect {...world} fill="white" />
            {yards.map(({ name, area }) => (
              <rect key={name} {...onScreen(area)} fill="black" />
            ))}
          </mask>
          <rect {...world} mask="url(#outside-yards)" class="closed" />
        </svg>
      )}
      {challenge.zones.map(({ name, area }) => {
        const box = onScreen(area);
        const mayPlace = isYard(challenge, name);
        // The names of the two kinds go on opposite sides, where they seldom meet.
        const room = mayPlace ? box.y - free.y : free.y + free.height - box.y - box.height;
        return (
          <div
            key={name}
            class="zone"
            style={boxOf(box)}
            data-kind={mayPlace ? "yard" : "goal"}
            data-state={attempt && stateOf(name, challenge, attempt)}
            data-name-inside={room < NAME_HEIGHT}
            data-name-right={box.x > free.x + free.width * 0.7}
          >
            <bdi>{name}</bdi>
          </div>
        );
      })}
      {dragged && <div class="zone" data-kind="yard" style={boxOf(onScreen(dragged))} />}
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
