import { expect, test } from "vitest";
import { chunkId } from "../../src/protocol/chunks";
import type { Area, Chunk, Frame, Pane } from "../../src/protocol/generated";
import { MOST_PLANES, PLANE_BYTES, setSpecies, speciesIn } from "../../src/protocol/planes";
import { enlargedDots } from "../../src/view/enlarged-dots";
import { layersOver } from "../../src/view/layers";
import type { Renderer } from "../../src/view/renderer";
import { TextureUploads } from "../../src/view/texture-uploads";
import { Scene } from "../../src/world/scene";

const WORLD = { width: 4096, height: 4000 };
const ALL: Area = { x: 0, y: 0, ...WORLD };
const FROM_AFAR: Pane = { level: 3, x: 0, y: 0, columns: 2, rows: 2 };
const CLOSE_BY: Pane = { level: 0, x: 1, y: 1, columns: 2, rows: 1 };

/** A keyframe with species 1 in its top left dot, or a delta that flips that. */
function corner(level: number, x: number, y: number, base?: number): Chunk {
  const headers = [base === undefined ? 0x01 : 0x11, ...Array(15).fill(0)];
  const data = Uint8Array.of(0, ...headers, 1, 1, 1, 1);
  return { level, x, y, base, version: (base ?? 4) + 1, data };
}

function sceneAfter(...frames: Partial<Frame>[]): Scene {
  const scene = new Scene();
  frames.forEach((frame, number) => {
    const reset = number === 0 ? WORLD : undefined;
    scene.apply({ number, generation: 0, chunks: [], reset, ...frame });
  });
  return scene;
}

const cornerOf = (scene: Scene, id: number) => speciesIn(scene.planes(id), 0, 0);

test("each level has its own chunks", () => {
  const scene = sceneAfter({ panes: [FROM_AFAR, CLOSE_BY], chunks: [corner(3, 1, 1)] });
  expect([chunkId(1, 1, 3), chunkId(1, 1)].map((id) => cornerOf(scene, id))).toEqual([1, 0]);
});

test("a chunk keeps its version while a pane has it, and otherwise goes back to an empty 0", () => {
  const first = { panes: [CLOSE_BY], chunks: [corner(0, 1, 1), corner(0, 2, 1)] };
  const moved = { panes: [{ ...CLOSE_BY, x: 2 }] };
  const back = { panes: [CLOSE_BY], chunks: [corner(0, 1, 1, 0), corner(0, 2, 1, 5)] };
  const corners = (scene: Scene) => [1, 2].map((x) => cornerOf(scene, chunkId(x, 1)));
  expect(corners(sceneAfter(first, moved))).toEqual([0, 1]);
  expect(corners(sceneAfter(first, moved, back))).toEqual([1, 0]);
});

test.each<[string, Partial<Frame>]>([
  ["a chunk in no pane", { chunks: [corner(0, 0, 0)] }],
  ["a chunk of another level", { chunks: [corner(1, 1, 1)] }],
  ["a chunk whose id is another's", { chunks: [corner(0, 65, 0)] }],
  ["a pane beyond its level's chunks", { panes: [{ ...FROM_AFAR, columns: 3 }] }],
  ["too coarse a level", { panes: [{ level: 9, x: 0, y: 0, columns: 1, rows: 1 }] }],
  ["too many panes", { panes: Array(5).fill(CLOSE_BY) }],
])("it notices %s", (_, frame) => {
  expect(() => sceneAfter({ panes: [CLOSE_BY] }, frame)).toThrow(/outside/);
});

test("only cells at full detail are known, and a reset without panes holds them all", () => {
  const scene = sceneAfter({ panes: [FROM_AFAR, CLOSE_BY], chunks: [corner(3, 0, 0)] });
  const held = { x: 256, y: 256, width: 512, height: 256 };
  expect([scene.knows(held), scene.knows({ ...held, width: 513 })]).toEqual([true, false]);
  expect([scene.speciesAt([7, 7]), scene.speciesAt([256, 256])]).toEqual([undefined, 0]);
  expect([scene.shownAt([7, 7]), scene.shownAt([8, 7])]).toEqual([1, 0]);
  expect(sceneAfter({}).knows(ALL)).toBe(true);
});

test("from afar a stroke shows as dots, but an eraser waits for the server", () => {
  const scene = sceneAfter({ panes: [FROM_AFAR], chunks: [corner(3, 0, 0)] });
  scene.predict(1, { species: 4, size: 1, points: [[3001, 2100]] });
  scene.predict(2, { species: 0, size: 1, points: [[0, 0]] });
  expect([2999, 3000, 3007, 3008].map((x) => scene.shownAt([x, 2100]))).toEqual([0, 4, 4, 0]);
  expect(scene.shownAt([0, 0])).toBe(1);
});

function zoomedIn(): Scene {
  const afar = { panes: [FROM_AFAR], chunks: [corner(3, 1, 1)] };
  return sceneAfter(afar, { panes: [CLOSE_BY], chunks: [corner(0, 1, 1)] });
}

test("what was last seen from afar fills the gaps of a zoom, unless its dots would be huge", () => {
  const scene = zoomedIn();
  const levels = (visible: Area, scale: number) =>
    layersOver(visible, scale, scene).map(({ level }) => level);
  expect(levels({ x: 300, y: 300, width: 200, height: 100 }, 1)).toEqual([0]);
  expect(levels(ALL, 0.2)).toEqual([3, 0]);
  expect(levels({ x: 200, y: 300, width: 200, height: 100 }, 8)).toEqual([0]);
});

test("a lone dot is enlarged from afar, but cells and crowds are not", () => {
  const planes = new Uint8Array(MOST_PLANES * PLANE_BYTES);
  setSpecies(planes, 200, 70, 5);
  const enlargedAt = (level: number) => {
    const layer = { level, cells: ALL, chunks: new Map([[chunkId(1, 0, level), planes]]) };
    return enlargedDots(layer, { x: 0, y: 0, scale: 2 ** -level }, 1);
  };
  expect(enlargedAt(3)).toEqual([{ species: 5, pixels: { x: 455, y: 69, width: 3, height: 3 } }]);
  expect(enlargedAt(0)).toEqual([]);
  planes.fill(0xff, 0, 8);
  expect(enlargedAt(3)).toEqual([]);
});

test("a renderer keeps only what is on the screen, and is sent it once", () => {
  const calls: string[] = [];
  const renderer: Pick<Renderer, "store" | "forget"> = {
    store: (id) => calls.push(`store ${id}`),
    forget: (id) => calls.push(`forget ${id}`),
  };
  const uploads = new TextureUploads(renderer as Renderer);
  const scene = zoomedIn();
  const show = (x: number) => {
    uploads.update(layersOver({ x, y: 300, width: 10, height: 10 }, 8, scene), false);
    return calls.splice(0);
  };
  const id = chunkId(1, 1);
  expect([show(300), show(310), show(600)]).toEqual([[`store ${id}`], [], [`forget ${id}`]]);
});
