import { signal } from "@preact/signals";
import { expect, test } from "vitest";
import { chunkId, chunksIn } from "../../src/protocol/chunks";
import { toScreen, visibleCells } from "../../src/view/camera";
import { Viewport } from "../../src/view/viewport";

const FREE_AREA = { x: 100, y: 100, width: 1400, height: 800 };

function viewportOn(width: number, height: number): Viewport {
  const viewport = new Viewport(signal({ width, height }));
  viewport.screen.value = { width: 1500, height: 1000, ratio: 2, freeArea: FREE_AREA };
  return viewport;
}

test("a small world fits the free area with whole pixels for each cell", () => {
  expect(viewportOn(192, 108).camera.value).toEqual({ x: 128, y: 122, scale: 7 });
});

test("whole pixels give way where they would waste much of the room", () => {
  expect(viewportOn(400, 100).camera.value.scale).toBe(3.5);
});

test("the largest world fits too", () => {
  expect(viewportOn(16_384, 16_384).camera.value).toEqual({ x: 400, y: 100, scale: 800 / 16_384 });
});

test("zooming keeps the cell under the pointer, and stops at a limit", () => {
  const viewport = viewportOn(192, 108);
  const [x, y] = viewport.toWorld([300, 200]);
  for (let notch = 0; notch < 30; notch++) viewport.zoomStep(1, [300, 200]);
  expect(viewport.camera.value.scale).toBe(128);
  expect(viewport.toWorld([300, 200])).toEqual([expect.closeTo(x, 1), expect.closeTo(y, 1)]);
});

test("the world cannot be dragged out of sight, and fit brings it back", () => {
  const viewport = viewportOn(192, 108);
  const fitted = viewport.camera.value;
  viewport.pan([9999, 0]);
  expect(viewport.camera.value.x).toBe(1500 - 128);
  viewport.fit();
  expect(viewport.camera.value).toEqual(fitted);
});

test("neighbouring cells meet exactly at any scale", () => {
  const cell = (x: number) =>
    toScreen({ x: 3, y: 0, scale: 2.37 }, { x, y: 0, width: 1, height: 1 });
  for (let x = 0; x < 50; x++) expect(cell(x).x + cell(x).width).toBe(cell(x + 1).x);
});

test("only chunks on the screen are visited", () => {
  const camera = { x: -1000, y: -1024, scale: 4 };
  const visible = visibleCells(camera, { width: 4096, height: 4096 }, { width: 800, height: 600 });
  expect(chunksIn(visible)).toEqual([chunkId(0, 1), chunkId(1, 1)]);
});
