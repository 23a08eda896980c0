import { expect } from "@playwright/test";
import type { Point } from "../../src/protocol/geometry";
import { path, populate, test } from "./support/fixtures";
import { HEIGHT, WIDTH } from "./support/server";

test.use({ webGl: true });

test("the wheel zooms at the pointer, drags pan, and F fits", async ({ world, ada }) => {
  await ada.join(world.url);
  const fitted = await ada.layout();
  const [x, y] = fitted.middleOf([10, 10]);
  await ada.page.mouse.move(x, y);
  await ada.page.mouse.wheel(0, -100);
  await expect.poll(async () => (await ada.layout()).cell).toBeGreaterThan(fitted.cell);
  const zoomed = await ada.layout();
  expect(zoomed.middleOf([10, 10])).toEqual([expect.closeTo(x, -0.5), expect.closeTo(y, -0.5)]);

  await ada.drag(path("10,10 12,10"), "middle");
  await ada.press("h");
  await ada.drag(path("10,10 13,10"));
  await expect.poll(async () => (await ada.layout()).box.x).toBe(zoomed.box.x + 5 * zoomed.cell);

  await ada.press("f");
  await expect.poll(() => ada.outline.boundingBox()).toEqual(fitted.box);
  expect(await world.population("void")).toBe(WIDTH * HEIGHT);
});

test("without WebGL the world is drawn all the same", async ({ server, ada }) => {
  await ada.hasNoWebGl();
  const world = await server.createWorld({ width: 260, height: 40 });
  await ada.join(world.url);
  await populate(world);
  await ada.matches(world);
});

test("Canvas2D takes over when the WebGL context is lost", async ({ world, ada }) => {
  await populate(world);
  await ada.join(world.url);
  const hadWebGl = await ada.page.locator(".cells canvas").evaluate((canvas: HTMLCanvasElement) => {
    const extension = canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context");
    extension?.loseContext();
    return Boolean(extension);
  });
  expect(hadWebGl).toBe(true);
  await world.submit({ type: "step", generations: 1 });
  await ada.matches(world);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, deviceScaleFactor: 2.625, hasTouch: true });

  test("one finger paints, and two pinch without a stray stroke", async ({ world, ada }) => {
    await ada.join(world.url);
    const fitted = await ada.layout();
    const device = await ada.page.context().newCDPSession(ada.page);
    const touch = (type: "touchStart" | "touchMove" | "touchEnd", cells: Point[]) => {
      const touchPoints = cells.map(fitted.middleOf).map(([x, y], id) => ({ x, y, id }));
      return device.send("Input.dispatchTouchEvent", { type, touchPoints });
    };

    await touch("touchStart", path("20,12"));
    await touch("touchStart", path("20,12 28,12"));
    await touch("touchMove", path("16,12 32,12"));
    await touch("touchEnd", []);
    await expect.poll(async () => (await ada.layout()).cell).toBeCloseTo(2 * fitted.cell, 0);

    await ada.button("Fit the world").tap();
    await ada.button("brick").tap();
    await touch("touchStart", path("5,5"));
    await touch("touchMove", path("30,5"));
    await touch("touchEnd", []);
    await expect.poll(async () => (await world.cells())[5]).toMatch(/^\.{4}D{28}\.+$/);
    expect(await world.population("standard")).toBe(0);

    // A second finger that comes late takes back what the first has painted.
    await ada.button("sand").tap();
    await expect(ada.button("sand")).toHaveAttribute("aria-pressed", "true");
    await touch("touchStart", path("5,15"));
    let x = 10;
    await expect(async () => {
      await touch("touchMove", [[x++, 15]]);
      expect(await world.population("sand")).toBeGreaterThan(0);
    }).toPass();
    await touch("touchStart", [
      [x, 15],
      [40, 15],
    ]);
    await touch("touchEnd", []);
    await expect.poll(() => world.status()).toMatchObject({ population: { sand: 0 } });
    expect(await world.population("brick")).toBeGreaterThan(0);
    await ada.matches(world);
  });
});

test("a menu whose code did not arrive says so, and leaves the keys working", async ({
  world,
  ada,
}) => {
  await ada.page.route("**/overlays-*.js", (route) => route.abort());
  await ada.join(world.url);
  await ada.press("m");
  await expect(ada.notices).toContainText("did not load");
  await ada.press("n");
  await expect.poll(() => world.status()).toMatchObject({ generation: 1 });
});
