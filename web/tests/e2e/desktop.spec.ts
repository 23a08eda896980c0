import { expect } from "@playwright/test";
import { Desktop } from "./support/desktop";
import { Display } from "./support/display";
import { test as base, path } from "./support/fixtures";

const SAND = "#ebc86e";
/** The play button is filled with it while the world is paused. */
const ACCENT = "#6fe0c4";

const test = base.extend<{ desktop: Desktop }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads dependencies from the pattern
  desktop: async ({}, use) => {
    const display = await Display.start(1280, 800);
    const desktop = new Desktop(display);
    await use(desktop);
    await desktop.quit();
    await display.stop();
  },
});

test.skip(process.platform !== "linux", "It needs Xvfb.");

test("the desktop app and a page see each other's paint, pause and clear", async ({
  server,
  ada,
  desktop,
}) => {
  test.slow();
  const world = await server.createWorld({ name: "Pond" });
  await ada.join(world.url);
  expect(await desktop.join(world.url)).toBe("Pond – Lifepool");

  await ada.press("7");
  await ada.drag(path("4,4 40,4"));
  await expect.poll(() => desktop.count(SAND)).toBeGreaterThan(20_000);
  await ada.press("Escape");
  await expect.poll(() => desktop.count(SAND)).toBe(0);

  await desktop.press("5");
  await desktop.drag();
  await expect.poll(() => world.population("brick")).toBeGreaterThan(20);
  await ada.matches(world);
  await desktop.press("Escape");
  await expect.poll(() => world.picture()).toBe("nothing");
  await ada.matches(world);

  const whilePaused = desktop.count(ACCENT);
  await desktop.press("space");
  await expect(ada.button("Pause")).toBeVisible();
  await expect.poll(() => desktop.count(ACCENT)).toBeLessThan(whilePaused - 500);
  await ada.press("Space");
  await expect.poll(() => desktop.count(ACCENT)).toBeGreaterThan(whilePaused - 200);
});
