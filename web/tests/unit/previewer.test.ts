import { signal } from "@preact/signals";
import { expect, test } from "vitest";
import { Draft } from "../../src/editor/draft";
import { Previewer } from "../../src/editor/previewer";
import {
  type Event,
  type Figure,
  MAX_FIGURES,
  MAX_REQUEST_BYTES,
  type Request,
} from "../../src/protocol/generated";

const ghost = { area: { x: 0, y: 0, width: 1, height: 1 }, scale: 1, runs: [34] };

function dot(x: number): Figure[] {
  return [{ type: "paint", species: 1, points: [[x, 0]], size: 1 }];
}

function connected() {
  const sent: Request[] = [];
  return { sent, previewer: new Previewer((request) => sent.push(request)) };
}

test("one request is out at a time, and the latest wish follows it", () => {
  const { sent, previewer } = connected();
  for (const x of [1, 2, 3]) previewer.show(dot(x));
  previewer.receive({ type: "preview", id: 1, ghost });
  previewer.show(dot(3));
  previewer.receive({ type: "preview", id: 2, ghost });
  expect(sent).toMatchObject([{ figures: dot(1) }, { figures: dot(3) }]);
  expect(previewer.ghost.value).toBe(ghost);
});

test("an answer that comes after the drag has ended shows nothing", () => {
  const { previewer } = connected();
  previewer.show(dot(1));
  previewer.show([]);
  previewer.receive({ type: "preview", id: 1, ghost });
  expect(previewer.ghost.value).toBeUndefined();
});

test("a request that was lost with its connection is made again", () => {
  const { sent, previewer } = connected();
  previewer.show(dot(1));
  previewer.receive({ type: "welcome" } as Event);
  expect(sent).toMatchObject([{ id: 1 }, { id: 2, figures: dot(1) }]);
});

test("a draft takes no more than one request can carry", () => {
  const draft = new Draft(signal([0, 0]), signal({ width: MAX_FIGURES, height: 8 }));
  const add = (figures: Figure[]) => draft.add({ figures, origin: [0, 0] });
  const pattern = "o".repeat(MAX_REQUEST_BYTES);
  const paste = { pattern, flip: false, turns: 0, replace: false };
  expect(add([{ type: "paste", at: [0, 0], ...paste }])).toBe(false);
  expect(add(Array.from({ length: MAX_FIGURES }, (_, x) => dot(x)).flat())).toBe(true);
  expect(add(dot(0))).toBe(false);
  expect(draft.figures.value).toHaveLength(MAX_FIGURES);
});
