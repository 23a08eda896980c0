import { expect, test } from "vitest";
import { CHUNK_SIDE, chunkId } from "../../src/protocol/geometry";
import { Scene } from "../../src/world/scene";

const [LEFT, RIGHT] = [chunkId(0, 0), chunkId(1, 0)];

/** Two strokes over the border between two chunks, the second within the first. */
function sceneWithStrokes(): Scene {
  const scene = new Scene();
  scene.apply({ number: 1, generation: 0, reset: { width: 600, height: 8 }, chunks: [] });
  scene.predict(1, { species: 4, size: 2, points: [[CHUNK_SIDE - 1, 0]] });
  scene.predict(2, { species: 5, size: 1, points: [[CHUNK_SIDE, 0]] });
  return scene;
}

const atBorder = (scene: Scene) => [scene.cells(LEFT)?.[CHUNK_SIDE - 1], scene.cells(RIGHT)?.[0]];

test("unanswered strokes show, the latest on top, and touch only their own chunks", () => {
  const scene = sceneWithStrokes();
  expect(atBorder(scene)).toEqual([4, 5]);
  expect([LEFT, RIGHT, chunkId(2, 0)].map((id) => scene.revisionOf(id))).toEqual([1, 2, undefined]);
});

test("each stroke stays until its own answer", () => {
  const scene = sceneWithStrokes();
  scene.settle((seq) => seq === 1);
  expect(atBorder(scene)).toEqual([undefined, 5]);
  scene.settle((seq) => seq === 2);
  expect(atBorder(scene)).toEqual([undefined, undefined]);
});

test("a frame that changes nothing causes no drawing", () => {
  const scene = sceneWithStrokes();
  const before = scene.revision.value;
  scene.apply({ number: 2, generation: 1, chunks: [] });
  expect(scene.revision.value).toBe(before);
});
