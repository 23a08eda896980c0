import { expect } from "@playwright/test";
import { populate, test } from "./support/fixtures";
import type { Player } from "./support/player";

test.use({ webGl: true, materials: true, viewport: { width: 480, height: 560 } });

/** Long enough for every trail to fade. */
const FADE_MS = 2000;
const BLINKER = "3o!";

/** Lets the page's time pass, with its timers and animation frames. */
function passes(player: Player, ms: number): Promise<void> {
  return player.page.clock.runFor(ms);
}

async function shades(player: Player): Promise<number> {
  return new Set((await player.cellColors()).flat().map(String)).size;
}

test("materials never hide a cell, and trails end on undo and in a paused world", async ({
  world,
  ada,
}) => {
  await populate(world);
  await ada.page.clock.install();
  await ada.join(world.url);
  await expect.poll(() => shades(ada)).toBeGreaterThan(50);
  // From here on, trails are as fresh as they can be in each screenshot.
  await ada.page.clock.pauseAt(Date.now() + 60_000);
  const isRead = async () => {
    const cells = await world.cells();
    await expect(async () => {
      await passes(ada, 20);
      expect(await ada.sees({ nearest: true })).toEqual(cells);
    }).toPass();
  };
  await world.scatter(30, { x: 0, y: 0, width: 48, height: 12 });
  await isRead();
  await world.submit({ type: "step", generations: 1 });
  await isRead();

  await world.submit({ type: "clear" });
  await isRead();
  expect(await shades(ada)).toBe(1);

  // The ends of a blinker die.
  await world.paste(BLINKER, [20, 10]);
  await isRead();
  const [[empty]] = await ada.cellColors();
  const glowAtEnd = async () => (await ada.cellColors())[10][20][2] - empty[2];
  await world.submit({ type: "step", generations: 1 });
  await isRead();
  const fresh = await glowAtEnd();
  await passes(ada, FADE_MS);
  expect(fresh).toBeGreaterThan((await glowAtEnd()) + 20);

  const draws = await ada.page.evaluateHandle(() => {
    const counter = { count: 0 };
    const { prototype } = WebGL2RenderingContext;
    prototype.drawArrays = new Proxy(prototype.drawArrays, {
      apply: (draw, gl, given) => {
        counter.count++;
        return Reflect.apply(draw, gl, given);
      },
    });
    return counter;
  });
  await passes(ada, FADE_MS);
  expect(await draws.jsonValue()).toEqual({ count: 0 });

  await world.submit({ type: "undo" });
  await isRead();
  expect(await shades(ada)).toBe(1);
});

test("water ripples while the world runs, but not in calm mode or as flat cells", async ({
  world,
  ada,
}) => {
  const area = { x: 0, y: 0, width: 48, height: 24 };
  const sea = { type: "scatter", species: 5, area, percent: 100, seed: 1 } as const;
  await world.submit({ type: "draw", figures: [sea] });
  await ada.join(world.url);
  await expect.poll(() => shades(ada)).toBeGreaterThan(10);
  const still = await ada.cellColors();
  await ada.press("Shift+G", "Space");
  await expect.poll(async () => (await world.status()).generation).toBeGreaterThan(3);
  expect(await ada.cellColors()).toEqual(still);

  await ada.press("Shift+G");
  await expect.poll(() => ada.cellColors()).not.toEqual(still);
  await ada.openMenu("View");
  await ada.page.getByLabel("Flat cells").check();
  await ada.press("Escape");
  await ada.matches(world);
});
