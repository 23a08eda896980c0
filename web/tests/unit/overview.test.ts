import { expect, test, vi } from "vitest";
import { cellsPerDot, downsample } from "../../src/overview/downsample";
import { ceilingOf, lineOf, summarized } from "../../src/overview/population-graph";
import { MOST_SAMPLES, PopulationHistory } from "../../src/overview/population-history";
import { CHUNK_CELLS, CHUNK_SIDE } from "../../src/protocol/chunks";
import type { Event } from "../../src/protocol/generated";

const count = (generation: number, ...counts: number[]) => ({
  type: "population" as const,
  generation,
  counts,
});

test("one question is out at a time, unless its answer never comes", () => {
  const send = vi.fn();
  const population = new PopulationHistory(send);
  population.ask(0);
  population.ask(200);
  expect(send).toHaveBeenCalledTimes(1);
  population.receive(count(0));
  population.ask(400);
  population.ask(5000);
  expect(send).toHaveBeenCalledTimes(3);
});

test("the record is bounded, and going back in time cuts it short", () => {
  const population = new PopulationHistory(() => {});
  for (let generation = 1; generation <= MOST_SAMPLES + 10; generation++) {
    population.receive(count(generation, 1));
  }
  expect(population.counts.value).toHaveLength(MOST_SAMPLES);
  population.receive(count(12, 7));
  expect(population.counts.value).toEqual([count(11, 1), count(12, 7)]);
});

test("an undo takes the counts of the past that it rewrote off the graph", () => {
  const population = new PopulationHistory(() => {});
  const rewrite = (rewrites: number, rewritten_from: number) =>
    population.receive({ type: "world", rewrites, rewritten_from } as Event);
  rewrite(4, 0);
  for (const generation of [1, 5, 9]) population.receive(count(generation, generation));
  rewrite(4, 0);
  rewrite(5, 5);
  expect(population.counts.value).toEqual([count(1, 1)]);
  // One was missed, and may have reached further back.
  rewrite(7, 5);
  expect(population.counts.value).toEqual([]);
});

test("the graph goes by generation, under a round ceiling that ignores empty space", () => {
  const history = [count(10, 9000, 0, 0), count(11, 9000, 130, 0), count(14, 9000, 50, 0)];
  expect(ceilingOf(history)).toBe(200);
  expect(lineOf(history, 1, 200)).toBe("0.0,100.0 25.0,35.0 100.0,75.0");
  expect(lineOf(history, 2, 200)).toBe("");
  expect(lineOf(history.slice(2), 1, 200)).toBe("0,75.0 100,75.0");
});

test("the minimap has at most 256 dots a side", () => {
  const steps = [8, 256, 257, 16_384].map((width) => cellsPerDot({ width, height: 8 }));
  expect(steps).toEqual([1, 1, 2, 64]);
});

test("a lone cell shows on the minimap of the largest world", () => {
  const cells = new Uint8Array(CHUNK_CELLS);
  cells[127 * CHUNK_SIDE + 191] = 1;
  const dots = downsample(cells, 64, [
    [9, 9, 9],
    [200, 100, 50],
  ]);
  const expected = new Uint8ClampedArray(16 * 4);
  expected.set([200, 100, 50, 128], 6 * 4);
  expect(dots).toEqual(expected);
});

test("among many species, the most numerous are listed and the others summed", () => {
  const counts = Array.from({ length: 256 }, (_, species) => (species % 40 === 1 ? 100 : 1));
  const { listed, history } = summarized([{ generation: 0, counts }], 256);
  expect(listed).toEqual([1, 41, 81, 121, 161, 201, 241, 256]);
  expect(history[0].counts[256]).toBe(248);
  expect(summarized([], 16).listed).toHaveLength(15);
});
