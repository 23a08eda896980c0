import { fileURLToPath } from "node:url";
import { expect } from "@playwright/test";
import { build, type Rolldown } from "vite";
import { test } from "../tests/e2e/support/fixtures";
import type * as InPage from "./in-page";

declare const bench: typeof InPage;

const SIZE = { width: 1920, height: 1080 };
/** The frames before the first timed one warm the compiler up, as they would for a player. */
const GENERATIONS = { start: 50, firstTimed: 70, last: 130 };
/** Slow enough for a frame in every generation. */
const SPEED = 10;

test.use({ bypassCSP: true });

async function bundle(): Promise<string> {
  const entry = fileURLToPath(new URL("in-page.ts", import.meta.url));
  const [{ output }] = (await build({
    configFile: false,
    logLevel: "error",
    build: { write: false, lib: { entry, name: "bench", formats: ["iife"] } },
  })) as Rolldown.RolldownOutput[];
  return output[0].code;
}

function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];
}

test("decode and upload", async ({ server, page }) => {
  const world = await server.createWorld({ ...SIZE, rules: "B3/S23", edges: "wrap", speed: SPEED });
  await world.scatter(50);
  await world.submit({ type: "step", generations: GENERATIONS.start });
  await page.goto(`${server.url}/api/worlds`);
  await page.addScriptTag({ content: await bundle() });

  const url = `${world.api.replace("http", "ws")}/ws`;
  const recording = await page.evaluateHandle(({ url, last }) => bench.record(url, last), {
    url,
    last: GENERATIONS.last,
  });
  const frames = await recording.evaluate((frames) => bench.replay(frames));
  const timed = frames.filter(({ generation }) => generation >= GENERATIONS.firstTimed);
  expect(timed.length).toBeGreaterThan((GENERATIONS.last - GENERATIONS.firstTimed) / 2);
  expect(timed.every(({ isDelta }) => isDelta)).toBe(true);

  const times = timed.map(({ ms }) => ms);
  const [median, p95] = [0.5, 0.95].map((share) => percentile(times, share).toFixed(1));
  const bytes = percentile(
    timed.map((frame) => frame.bytes),
    0.5,
  );
  console.log(
    `Decode and upload of a ${SIZE.width}x${SIZE.height} soup frame: median ${median} ms, ` +
      `p95 ${p95} ms (${timed.length} deltas of about ${Math.round(bytes / 1000)} KB, ` +
      `generations ${GENERATIONS.firstTimed} to ${GENERATIONS.last})`,
  );
});
