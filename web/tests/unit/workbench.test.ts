import { expect, test, vi } from "vitest";
import type { Experiment, ExperimentRun } from "../../src/protocol/generated";
import { parseGenerations } from "../../src/workbench/generation-text";
import { Trial } from "../../src/workbench/trial";
import { TrialRunner } from "../../src/workbench/trial-runner";
import type { Step } from "../../src/world/step";

test.each([
  ["1000", 1000, false],
  [" 1,000 ", 1000, false],
  ["1.000.000", 1_000_000, false],
  ["1 000", 1000, false],
  ["1e3", 1000, false],
  ["2.5E2", 250, false],
  ["10^12", 1e12, false],
  ["+2^30", 2 ** 30, true],
  ["3**33", 5_559_060_566_555_523, false],
  ["1e99", 1e99, false],
  ["+50", 50, true],
  ["-50", -50, true],
  ["− 1,500", -1500, true],
])("%s is a number of generations", (text, amount, isRelative) => {
  expect(parseGenerations(text)).toEqual({ amount, isRelative });
});

test.each(["", "+", "1.5", "1,00", "1.25e1", "2^", "2^-1", "0x10", "ten", "--5"])(
  "'%s' is not",
  (text) => expect(parseGenerations(text)).toBeUndefined(),
);

const FROM = 500;
const TOO_MANY = 1_000_000;

/** Adds this many cells. */
function adding(cells: number): Step {
  const how = { flip: false, turns: 0, replace: false };
  return { figures: [{ type: "paste", pattern: `${cells}`, at: [0, 0], ...how }], origin: [0, 0] };
}

/** A trial of 100 cells, on a server whose patterns are numbers that grow by one a generation. */
async function begin(mostFrames = 64) {
  const asked: Experiment[] = [];
  const warnings: string[] = [];
  const ask = async (experiment: Experiment): Promise<ExperimentRun> => {
    asked.push(experiment);
    const { figures = [], from = 0, generations = 0, frames = 1 } = experiment;
    let first = generations;
    for (const figure of figures) if (figure.type === "paste") first += Number(figure.pattern);
    if (first > TOO_MANY) throw new Error("Too much work.");
    const ghost = { area: { x: 0, y: 0, width: 1, height: 1 }, scale: 1, runs: [] };
    const length = Math.min(frames, mostFrames);
    const all = Array.from({ length }, (_, index) => ({ ghost, population: first + index }));
    return { from, frames: all, pattern: `${first}` };
  };
  const runner = new TrialRunner(ask, FROM, ({ figures }) => figures);
  const trial = new Trial(adding(100), runner, (text) => warnings.push(text));
  await trial.load();
  const population = async (generation = trial.generation.value) => {
    trial.goTo(generation);
    await vi.waitUntil(() => trial.isSettled.value, { interval: 1 });
    return trial.shown.value?.population;
  };
  return { trial, population, asked, warnings };
}

test.each([64, 3])("a trial goes back and forth across an edit, %i frames a time", async (most) => {
  const { trial, population } = await begin(most);
  expect(await population(200)).toBe(300);
  trial.edit(adding(1000));
  for (let generation = 270; generation >= 0; generation--)
    expect(await population(generation)).toBe(generation + (generation < 200 ? 100 : 1100));
  expect(await population(199)).toBe(299);
  expect(await population(200)).toBe(1300);
});

test("a trial runs on from the cells that it last got, in the world's generation", async () => {
  const { population, asked } = await begin();
  await population(1000);
  await population(1100);
  expect(asked.at(-1)).toMatchObject({ from: FROM + 1000, generations: 100 });
});

test("an edit of an earlier generation drops the later ones, until it is undone", async () => {
  const { trial, population, warnings } = await begin();
  await population(10);
  trial.edit(adding(1000));
  await population(5);
  trial.edit(adding(2000));
  expect(await population(20)).toBe(2120);
  expect(warnings).toHaveLength(1);
  trial.undo();
  expect(trial.generation.value).toBe(5);
  expect(await population(20)).toBe(1120);
  expect(trial.resetGeneration.value).toBe(10);
  trial.redo();
  expect(await population(20)).toBe(2120);
});

test("what the server refuses leaves a trial as it was", async () => {
  const { trial, population, warnings } = await begin();
  await population(7);
  expect(await population(TOO_MANY)).toBe(107);
  trial.edit(adding(TOO_MANY));
  expect(await population()).toBe(107);
  expect(trial.isEdited.value).toBe(false);
  expect(warnings).toEqual(["Too much work.", "Too much work."]);
});
