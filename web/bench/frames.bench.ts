import { fileURLToPath } from "node:url";
import { expect, type Page } from "@playwright/test";
import { build, type Rolldown } from "vite";
import { MATERIALS } from "../src/protocol/generated";
import { SMALLEST_SCALE } from "../src/view/materials/materials";
import { test } from "../tests/e2e/support/fixtures";
import type { Server, World } from "../tests/e2e/support/server";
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

/** Loads the benchmark into the page, which lets the world run up to generation `last`. */
async function recordInPage(page: Page, server: Server, world: World, last: number) {
  await page.goto(`${server.url}/api/worlds`);
  await page.addScriptTag({ content: await bundle() });
  const url = `${world.api.replace("http", "ws")}/ws`;
  return page.evaluateHandle(({ url, last }) => bench.record(url, last), { url, last });
}

function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];
}

test("decode and upload", async ({ server, page }) => {
  const world = await server.createWorld({ ...SIZE, rules: "B3/S23", edges: "wrap", speed: SPEED });
  await world.scatter(50);
  await world.submit({ type: "step", generations: GENERATIONS.start });
  const recording = await recordInPage(page, server, world, GENERATIONS.last);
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

/** The frames for each comparison of flat cells with materials. The first few are not timed. */
const DRAWN = { frames: 10, warmUp: 2 };

for (const kinds of [["life"], MATERIALS.map(({ value }) => value)] as const) {
  test(`draw ${kinds.length} species, flat and in materials`, async ({ serve, page }) => {
    const server = await serve("--exempt", "127.0.0.1/32");
    const species = (["flat", ...kinds] as const).map((material, number) => ({
      name: `s${number}`,
      color: `#${(0x102030 + number * 0x130f0b).toString(16)}`,
      about: "",
      rules: [],
      material,
    }));
    // Each species is eaten by the next, which keeps all of them changing.
    const rules = species.map(({ name, color }, number) => {
      const next = species[(number + 1) % species.length].name;
      const rule = `{ to = "${next}", when = { ${next} = "1-8" }, why = "Eaten." }`;
      return `[[species]]\nname = "${name}"\ncolor = "${color}"\nrules = [${rule}]`;
    });
    const size = { width: SIZE.width / SMALLEST_SCALE, height: SIZE.height / SMALLEST_SCALE };
    const world = await server.createWorld({
      ...size,
      rules: `name = "cycle"\n${rules.join("\n")}`,
      speed: SPEED,
    });
    for (let number = 1; number < species.length; number++) {
      const area = { x: 0, y: 0, ...size };
      const soup = { species: number, area, percent: Math.round(100 / (number + 1)), seed: number };
      await world.submit({ type: "draw", figures: [{ type: "scatter", ...soup }] });
    }
    const recording = await recordInPage(page, server, world, DRAWN.frames);

    for (const scale of [SMALLEST_SCALE, 4, 6, 16]) {
      const frames = await recording.evaluate(
        (frames, { species, screen, scale }) =>
          bench.compareDrawing(frames, species, screen, scale),
        { species, screen: SIZE, scale },
      );
      const timed = frames.slice(DRAWN.warmUp);
      const median = (of: (frame: (typeof timed)[0]) => number) => percentile(timed.map(of), 0.5);
      console.log(
        `${kinds.length} species at ${scale} px a cell: flat ${median((it) => it.flat).toFixed(1)} ms, ` +
          `materials ${median((it) => it.materials).toFixed(1)} ms, ` +
          `ratio ${median((it) => it.materials / it.flat).toFixed(2)}`,
      );
    }
  });
}
