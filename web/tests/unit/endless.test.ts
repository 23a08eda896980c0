import { signal } from "@preact/signals";
import { describe, expect, test } from "vitest";
import { mappedCells } from "../../src/overview/draw-minimap";
import { encloses, middleOf, reachOf } from "../../src/protocol/area";
import { CHUNK_SIDE, chunkArea, chunkAt, chunkId } from "../../src/protocol/chunks";
import { type Area, ENDLESS_REACH, MAX_ENDLESS_LEVEL } from "../../src/protocol/generated";
import type { Point, World } from "../../src/protocol/geometry";
import { PLANE_BYTES, setSpecies } from "../../src/protocol/planes";
import { clipLine } from "../../src/protocol/stroke";
import { wholeArea } from "../../src/social/share-view";
import { placeOf, showPlace, viewIn, withView } from "../../src/social/view-link";
import { toScreen } from "../../src/view/camera";
import { loneDots } from "../../src/view/lone-dots";
import { outlinedCells } from "../../src/view/outlined-cells";
import { gridSpacing } from "../../src/view/scale-grid";
import { Viewport } from "../../src/view/viewport";
import { Scene } from "../../src/world/scene";

const HOME = { width: 192, height: 108 };
const WORLD: World = { ...HOME, endless: true };
const FAR: Point = [-1_000_000_003, 1_000_000_007];

function viewportOver(cells?: Area): Viewport {
  const viewport = new Viewport(signal(WORLD), { bounds: signal(cells) });
  const size = { width: 1400, height: 800 };
  viewport.screen.value = { ...size, ratio: 1, freeArea: { x: 0, y: 0, ...size } };
  return viewport;
}

test("a chunk is found again from its id, in each corner of the plane and at each level", () => {
  const ends = [-ENDLESS_REACH, -1, 0, ENDLESS_REACH - 1];
  for (const level of [0, 1, MAX_ENDLESS_LEVEL]) {
    const side = CHUNK_SIDE * 2 ** level;
    const start = (at: number) => Math.floor(at / side) * side;
    for (const x of ends) {
      for (const y of ends) {
        const area = { x: start(x), y: start(y), width: side, height: side };
        expect(chunkArea(chunkAt([x, y], level))).toEqual(area);
      }
    }
  }
});

test("panes are counted from the plane's corner, and a stroke is predicted across 0, 0", () => {
  const scene = new Scene();
  const first = ENDLESS_REACH / CHUNK_SIDE - 1;
  const panes = [{ level: 0, x: first, y: first, columns: 2, rows: 2 }];
  scene.apply({ number: 1, generation: 0, reset: HOME, endless: true, panes, chunks: [] });
  const points: Point[] = [
    [-2, -1],
    [1, -1],
  ];
  scene.predict(1, { species: 1, size: 1, points });
  const row = [-257, -3, -2, -1, 0, 1, 2].map((x) => scene.speciesAt([x, -1]));
  expect(row).toEqual([undefined, 0, 1, 1, 1, 1, 0]);
  expect(scene.knows(reachOf(WORLD))).toBe(false);
});

test("a drag across the plane is left to the server to refuse, and not followed cell by cell", () => {
  expect(clipLine([[0, 0], FAR], WORLD)).toEqual([[[0, 0], FAR]]);
});

test("a dot that has left a stream is enlarged, and the stream is not, even its tip in another chunk", () => {
  const planes = new Uint8Array(2 * PLANE_BYTES);
  for (let at = 0; at < CHUNK_SIDE; at++) setSpecies(planes, at, at, 1);
  setSpecies(planes, 201, 70, 2);
  const tip = new Uint8Array(PLANE_BYTES);
  setSpecies(tip, CHUNK_SIDE - 1, CHUNK_SIDE - 1, 1);
  const [stream, before] = [chunkId(0, 0, 3), chunkId(-1, -1, 3)];
  const layer = {
    level: 3,
    chunks: new Map([
      [stream, planes],
      [before, tip],
    ]),
  };
  expect(loneDots(layer, stream)).toEqual([{ x: 201, y: 70, species: 2 }]);
  expect(loneDots(layer, before)).toEqual([]);
});

describe("the view", () => {
  const farCells = { x: FAR[0], y: FAR[1], width: 3, height: 3 };

  test("Fit finds far cells with whole pixels for each, and marks stay near the screen", () => {
    const viewport = viewportOver(farCells);
    viewport.fit();
    const camera = viewport.camera.value;
    expect(viewport.cellAt([700, 400])).toEqual([FAR[0] + 1, FAR[1] + 1]);
    expect(toScreen(camera, farCells)).toMatchObject({ width: 66, height: 66 });
    const box = toScreen(camera, outlinedCells(viewport));
    expect(encloses(box, viewport.screen.value.freeArea)).toBe(true);
    expect(Math.max(box.width, box.height)).toBeLessThan(8192);
    viewport.goHome();
    expect(middleOf(viewport.area.value)).toEqual([96, 54]);
  });

  test("it zooms out to the whole plane, and names no cell beyond that", () => {
    const viewport = viewportOver();
    for (let notch = 0; notch < 100; notch++) viewport.zoomStep(-1);
    expect(viewport.cellAt([0, 800])).toEqual([-ENDLESS_REACH, ENDLESS_REACH - 1]);
    expect(wholeArea(viewport.area.value, WORLD)).toEqual(reachOf(WORLD));
  });

  test.each([50, 1e9])("a link keeps a far place that is %d cells wide", (width) => {
    const height = (width * 800) / 1400;
    const area = { x: FAR[0] + 0.5 - width / 2, y: FAR[1] + 0.5 - height / 2, width, height };
    const viewport = viewportOver();
    showPlace(viewport, WORLD, viewIn(withView("/w/a", placeOf(area, WORLD))));
    const shown = viewport.area.value;
    expect(Math.abs(middleOf(shown)[0] - FAR[0]) / width).toBeLessThan(0.02);
    expect(shown.width / width).toBeCloseTo(1, 1);
  });

  test("the minimap has the cells and home, and keeps still while they grow a little", () => {
    const mapOf = (width: number) =>
      mappedCells({ size: signal(WORLD), bounds: signal({ x: -5000, y: 9, width, height: 5 }) });
    expect(encloses(mapOf(9000), { x: -5000, y: 0, width: 9000, height: 108 })).toBe(true);
    expect(mapOf(9004)).toEqual(mapOf(9000));
  });
});

test("the lines of the scale grid never cut through cells", () => {
  const spacings = [0.01, 1, 64, 200].map((scale) => gridSpacing({ x: 0, y: 0, scale }, 1));
  expect(spacings).toEqual([8192, 128, 2, 1]);
});
