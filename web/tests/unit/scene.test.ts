import { expect, test } from "vitest";
import { CHUNK_SIDE, chunkId } from "../../src/protocol/chunks";
import { Scene } from "../../src/world/scene";

/** Two strokes over the border between two chunks, the second within the first. */
function sceneWithStrokes(): Scene {
  const scene = new Scene();
  scene.apply({ number: 1, generation: 0, reset: { width: 600, height: 8 }, chunks: [] });
  scene.predict(1, { species: 4, size: 2, points: [[CHUNK_SIDE - 1, 0]] });
  scene.predict(2, { species: 5, size: 1, points: [[CHUNK_SIDE, 0]] });
  return scene;
}

const atBorder = (scene: Scene) => [CHUNK_SIDE - 1, CHUNK_SIDE].map((x) => scene.speciesAt([x, 0]));

test("unanswered strokes show, the latest on top, and touch only their own chunks", () => {
  const scene = sceneWithStrokes();
  expect(atBorder(scene)).toEqual([4, 5]);
  const planes = () => [0, 1].map((column) => scene.planes(chunkId(column, 0)));
  const before = planes();
  scene.predict(3, { species: 1, size: 1, points: [[0, 0]] });
  expect(planes().map((now, at) => now === before[at])).toEqual([false, true]);
});

test("each stroke stays until its own answer", () => {
  const scene = sceneWithStrokes();
  scene.settle((seq) => seq === 1);
  expect(atBorder(scene)).toEqual([0, 5]);
  scene.settle((seq) => seq === 2);
  expect(atBorder(scene)).toEqual([0, 0]);
});

test("a frame that changes nothing causes no drawing", () => {
  const scene = sceneWithStrokes();
  const before = scene.revision.value;
  scene.apply({ number: 2, generation: 1, chunks: [] });
  expect(scene.revision.value).toBe(before);
});

test("a stroke that grew into another chunk goes as a whole", () => {
  const scene = sceneWithStrokes();
  scene.predict(3, { species: 1, size: 1, points: [[0, 0]] });
  scene.predict(3, { species: 1, size: 1, points: [[599, 0]] });
  scene.settle((seq) => seq < 3);
  expect([scene.speciesAt([0, 0]), scene.speciesAt([599, 0])]).toEqual([1, 1]);
  scene.settle((seq) => seq === 3);
  expect([scene.speciesAt([0, 0]), scene.speciesAt([599, 0])]).toEqual([0, 0]);
});
