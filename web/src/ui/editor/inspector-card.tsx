import { ArrowRight } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import type { Editor } from "../../editor/editor";
import { DIRECTIONS } from "../../protocol/generated";
import type { Point } from "../../protocol/geometry";
import { toScreen } from "../../view/camera";
import type { Viewport } from "../../view/viewport";
import "../../styles/inspector.css";
import { Swatch } from "../common/swatch";

/** The places in `Inspection.around` of the upper right and the lower left cell. */
const NOT_BESIDE_HEXAGON = [2, 5];

/** What the pointed cell is, why, and what it will be. */
export function InspectorCard({ editor: { inspector, session, viewport } }: { editor: Editor }) {
  useLayoutEffect(() => inspector.start(), []);
  const cell = inspector.cell.value;
  const answer = inspector.answer.value;
  const failure = inspector.failure.value;
  if (!cell || !(answer || failure)) return null;

  const look = (number: number) =>
    session.palette.value?.species[number] ?? { name: "", color: "#000000" };
  const { hexagonal = false, family } = session.palette.value ?? {};
  const around = (answer?.around ?? [])
    .map((number, at) => ({ number, place: DIRECTIONS[at] }))
    .filter((_, at) => !hexagonal || !NOT_BESIDE_HEXAGON.includes(at));
  const places = around.map(({ number, place }) => `${place}: ${look(number).name}`).join(", ");
  const numbers = around.map(({ number }) => number);
  // Such rules may look at more cells than these, or at fewer. The sentences say which.
  const heading = family && family !== "marks" && !hexagonal ? "Nearest cells" : "Neighbours";
  const species = (number: number) => {
    const { name, color } = look(number);
    return (
      <>
        <Swatch number={number} color={color} /> <span class="species-name">{name}</span>
      </>
    );
  };
  const kinds = [...new Set(numbers)].sort((a, b) => a - b);

  return (
    <section class="bar inspector" aria-label="Inspected cell" {...placeBeside(cell, viewport)}>
      {failure && <p class="warning">{failure}</p>}
      {answer && !failure && (
        <>
          <h2>
            {species(answer.species)}{" "}
            <span class="note">
              x {answer.cell[0]}, y {answer.cell[1]}
            </span>
          </h2>
          <p>{answer.cause}</p>
          <h3>{heading}</h3>
          <div class="neighbourhood">
            <div class="around" data-hexagonal={hexagonal} role="img" aria-label={places}>
              {numbers.toSpliced(numbers.length / 2, 0, answer.species).map((number, at) => (
                <Swatch key={at} number={number} color={look(number).color} />
              ))}
            </div>
            <ul aria-label={heading}>
              {kinds.map((number) => (
                <li key={number}>
                  <b>{numbers.filter((it) => it === number).length}</b> {species(number)}
                </li>
              ))}
            </ul>
          </div>
          <h3>
            Next <ArrowRight /> {species(answer.next)}
          </h3>
          <p>{answer.fate}</p>
        </>
      )}
    </section>
  );
}

/** On the side of the cell and its neighbours that has more room. */
function placeBeside([x, y]: Point, { camera, screen }: Viewport) {
  const { freeArea, ratio } = screen.value;
  const around = toScreen(camera.value, { x: x - 1, y: y - 1, width: 3, height: 3 });
  const [across, down] = [around.x + around.width / 2, around.y + around.height / 2];
  const isLeft = across > freeArea.x + freeArea.width / 2;
  const isAbove = down > freeArea.y + freeArea.height / 2;
  const edge = isLeft ? around.x : around.x + around.width;
  return {
    "data-left": isLeft,
    "data-above": isAbove,
    style: {
      "--across": `${(edge - freeArea.x) / ratio}px`,
      "--down": `${(down - freeArea.y) / ratio}px`,
    },
  };
}
