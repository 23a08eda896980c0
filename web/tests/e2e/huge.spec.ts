import { expect } from "@playwright/test";
import type { Area } from "../../src/protocol/generated";
import type { Point } from "../../src/protocol/geometry";
import { path, test } from "./support/fixtures";
import type { Player } from "./support/player";
import { gridOf, pictureOf, type Server, type World } from "./support/server";

test.use({ webGl: true });

const SIDE = 16_384;
const GLIDER = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!";
/** Large soups are more than one player may paint. */
const FLAGS = ["--max-side", String(SIDE), "--exempt", "127.0.0.1/32"];

function lifeWorld(server: Server, side = SIDE): Promise<World> {
  return server.createWorld({ width: side, height: side, rules: "B3/S23" });
}

/** Turns the wheel over a cell until cells are some pixels wide. */
async function zoomIn(player: Player, at: Point, cellPixels: number): Promise<void> {
  for (let { cell } = await player.layout(); cell < cellPixels; ) {
    await player.pointAt(at);
    for (let notch = 0; notch < 3; notch++) await player.page.mouse.wheel(0, -100);
    await expect.poll(async () => (await player.layout()).cell).toBeGreaterThan(cell);
    ({ cell } = await player.layout());
  }
}

async function showsExactly(player: Player, world: World, area: Area): Promise<void> {
  const cells = await world.cells(undefined, area);
  expect(cells.join("")).toContain("A");
  await expect.poll(() => player.sees({ area })).toEqual(cells);
}

for (const renderer of ["webgl2", "2d"] as const) {
  test(`with ${renderer}, a lone glider shows from afar, and exact cells from close by`, async ({
    serve,
    ada,
  }) => {
    if (renderer === "2d") await ada.hasNoWebGl();
    const world = await lifeWorld(await serve(...FLAGS));
    await world.paste(GLIDER, [12_001, 5001]);
    await ada.join(world.url);
    const nearGlider = [expect.closeTo(12_002, -2.4), expect.closeTo(5002, -2.4)];
    await expect.poll(async () => (await ada.litCells())[0]).toEqual(nearGlider);

    // The soup lies across the corners of chunks.
    await world.scatter(40, { x: 7900, y: 8100, width: 900, height: 200 });
    await zoomIn(ada, [8192, 8192], 2);
    const area = { x: 8172, y: 8182, width: 40, height: 20 };
    await showsExactly(ada, world, area);
    for (let x = 8240; x < 8640; x += 80)
      await ada.drag(path(`${x},8192 ${x - 80},8192`), "middle");
    await world.submit({ type: "step", generations: 1 });
    await showsExactly(ada, world, { ...area, x: area.x + 400 });

    await ada.press("f");
    await expect.poll(async () => (await ada.litCells())[0]).toEqual(nearGlider);
  });
}

test("traffic follows the screen, and not the world", async ({ serve, ada }) => {
  const world = await lifeWorld(await serve(...FLAGS), 3072);
  await world.scatter(30);
  let bytes = 0;
  ada.page.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) => (bytes += payload.length)),
  );
  await ada.join(world.url);
  const { width, height } = ada.page.viewportSize() ?? { width: 0, height: 0 };
  // Two bits a pixel. The soup itself has 17 cells a pixel, and takes nearly a bit for each.
  const screenful = (width * height) / 4;
  expect(bytes).toBeLessThan(screenful);

  await zoomIn(ada, [1500, 1500], 2);
  const area = { x: 1490, y: 1490, width: 20, height: 20 };
  await showsExactly(ada, world, area);
  bytes = 0;
  await world.submit({ type: "step", generations: 1 });
  await showsExactly(ada, world, area);
  expect(bytes).toBeLessThan(screenful);
});

test("from afar a copy is exact, and one that cannot be is refused", async ({ serve, ada }) => {
  const world = await lifeWorld(await serve(...FLAGS));
  const soup = { x: 8000, y: 8000, width: 300, height: 300 };
  await world.scatter(10, soup);
  const alive = async () => Object.values((await world.status()).population)[1];
  const before = await alive();
  await ada.join(world.url);
  await ada.press("s");
  await ada.drag(path("7800,7800 8500,8500"));
  await expect(async () => {
    await ada.press("ControlOrMeta+c");
    await expect(ada.notices).toContainText("copied the selection", { timeout: 200 });
  }).toPass();
  const copy = await ada.clipboard();
  expect(pictureOf(gridOf(copy)).split(" ")[1]).toBe(
    (await world.cells(undefined, soup)).join("/"),
  );

  await ada.press("ControlOrMeta+a", "ControlOrMeta+x");
  await expect(ada.notices).toContainText("too much to copy");
  expect(await ada.clipboard()).toBe(copy);
  await ada.hasSaved();
  expect(await alive()).toBe(before);
});

test("the minimap shows the whole world while the view is close by", async ({ serve, ada }) => {
  const world = await lifeWorld(await serve(...FLAGS));
  await ada.join(world.url);
  await zoomIn(ada, [8192, 8192], 0.2);
  await ada.press("g");
  await world.paste(GLIDER, [64 * 10, 64 * 200]);
  const litDots = () =>
    ada.page.locator(".map canvas").evaluate((map: HTMLCanvasElement) => {
      const data = map.getContext("2d")?.getImageData(0, 0, map.width, map.height).data ?? [];
      const lit = [...new Uint32Array(Uint8Array.from(data).buffer).entries()].filter(
        ([, rgba]) => rgba,
      );
      return lit.map(([at]) => [at % map.width, Math.floor(at / map.width)]);
    });
  await expect.poll(litDots).toContainEqual([10, 200]);
  expect(await litDots()).toHaveLength(5 * 5);
});
