import { expect } from "@playwright/test";
import { decode } from "fast-png";
import type { Point } from "../../src/protocol/geometry";
import { path, populate, test } from "./support/fixtures";
import type { Player } from "./support/player";
import { HEIGHT, WIDTH, type World } from "./support/server";

test.use({ webGl: true });

/** The cell in the middle of the part of the window that the controls leave free. */
async function middleCell(player: Player): Promise<Point> {
  const { box, cell } = await player.layout();
  const { x, y, width, height } = await boxOf(player, ".free-area");
  return [(x + width / 2 - box.x) / cell, (y + height / 2 - box.y) / cell];
}

async function boxOf({ page }: Player, selector: string) {
  const box = await page.locator(selector).boundingBox();
  if (!box) throw new Error(`${selector} is not shown`);
  return box;
}

const near = (cell: Point) => cell.map((at) => expect.closeTo(at, -0.3));

/** The colours on a line across the middle of a cell, clear of the grid lines. */
async function colorsOf(player: Player, at: Point): Promise<string[]> {
  const { cell, middleOf } = await player.layout();
  const [x, y] = middleOf(at);
  const clip = { x: x - 0.35 * cell, y, width: 0.7 * cell, height: 1 };
  const { data, width, channels } = decode(await player.page.screenshot({ clip }));
  const pixels = Array.from({ length: width }, (_, x) => data.subarray(x * channels).slice(0, 3));
  return [...new Set(pixels.map(String))];
}

async function toggle(player: Player, setting: string): Promise<void> {
  await player.openMenu("View");
  await player.page.getByRole("checkbox", { name: setting }).click();
  await player.button("Close").click();
}

/** Rows of standard cells and of parasites, which swap in every generation. */
async function infect(world: World): Promise<void> {
  for (let y = 0; y < HEIGHT; y++) {
    const points = path(`0,${y} ${WIDTH - 1},${y}`);
    await world.submit({ type: "paint", species: 1 + (y % 2), size: 1, points });
  }
}

test("the overview counts, tells what is pointed at, and moves the view", async ({
  world,
  ada,
}) => {
  await populate(world);
  await ada.join(world.url);
  await ada.press("g");
  const rows = ada.page.getByRole("list", { name: "Population" }).getByRole("listitem");
  const agreesWithServer = async () => {
    const { void: _, ...population } = (await world.status()).population;
    const expected = Object.entries(population).map((entry) => entry.join(" "));
    await expect.poll(async () => (await rows.allTextContents()).sort()).toEqual(expected.sort());
  };
  await agreesWithServer();
  await world.submit({ type: "step", generations: 3 });
  await agreesWithServer();
  await expect(ada.page.getByRole("figure")).toContainText("Generations 2 – 5");

  await world.submit({ type: "paint", species: 4, size: 1, points: path("7,9") });
  await ada.page.mouse.move(...(await ada.layout()).middleOf([7, 9]));
  await expect(ada.page.locator(".coordinates")).toHaveText("x 7, y 9 brick");
  await world.submit({ type: "clear" });
  await expect(ada.page.locator(".coordinates")).toHaveText("x 7, y 9 void");

  await ada.press("+", "+", "+", "+");
  const map = await boxOf(ada, ".map");
  await ada.page.mouse.click(map.x + map.width / 4, map.y + map.height / 4);
  await expect.poll(() => middleCell(ada)).toEqual(near([WIDTH / 4, HEIGHT / 4]));
  await ada.press("ArrowRight");
  await expect.poll(async () => (await middleCell(ada))[0]).toBeGreaterThan(WIDTH / 4 + 3);
});

test("a follower sees the leader's view, until they move or the leader leaves", async ({
  world,
  ada,
  ben,
}) => {
  await ada.join(world.url);
  await ben.join(world.url);
  const notice = ben.page.getByText("Following");
  const follow = async () => {
    await ben.button("Who is here").click();
    await ben.button("Follow").click();
    await expect(notice).toBeVisible();
  };

  await follow();
  await ada.press("+", "+", "+");
  await ada.drag(path("24,12 30,16"), "middle");
  await expect.poll(() => middleCell(ben)).toEqual(near([18, 8]));
  const { cell } = await ada.layout();
  await expect.poll(async () => (await ben.layout()).cell / cell).toBeCloseTo(1, 1);

  await ben.press("f");
  await expect(notice).toBeHidden();
  await expect.poll(() => middleCell(ben)).toEqual(near([24, 12]));

  await follow();
  await expect.poll(() => middleCell(ben)).toEqual(near([18, 8]));
  await ada.page.close();
  await expect(notice).toBeHidden();
});

for (const renderer of ["webgl2", "2d"]) {
  test.describe(`drawn with ${renderer}`, () => {
    if (renderer === "2d") test.beforeEach(({ ada }) => ada.hasNoWebGl());

    test("the palette and glyphs change the cells, and are remembered", async ({ world, ada }) => {
      await world.submit({ type: "paint", species: 4, size: 1, points: path("20,12") });
      await ada.join(world.url);
      const brick = () => colorsOf(ada, [20, 12]);
      await expect.poll(brick).toEqual(["170,80,55"]);
      await toggle(ada, "Colour-blind palette");
      await expect.poll(brick).toEqual(["183,52,0"]);
      // This goes by the colours of the dock, so those have changed too.
      await ada.matches(world);

      await toggle(ada, "Glyphs on cells");
      await ada.join(world.url);
      await expect.poll(brick).toContain("183,52,0");
      expect((await brick()).length).toBeGreaterThan(1);
      expect(await colorsOf(ada, [21, 12])).toHaveLength(1);
    });

    test("with reduced motion a strobe holds still, until it is paused", async ({ world, ada }) => {
      await infect(world);
      // Without a GPU, more frames than this leave no time for screenshots.
      await world.submit({ type: "speed", speed: 4 });
      await ada.page.emulateMedia({ reducedMotion: "reduce" });
      await ada.join(world.url);
      const looks = new Set<string>();
      const look = async () => String(await colorsOf(ada, [20, 12]));
      looks.add(await look());
      await world.submit({ type: "step", generations: 1 });
      await expect.poll(async () => looks.add(await look()).size).toBe(2);

      await world.submit({ type: "pause", paused: false });
      await expect.poll(async () => looks.add(await look()).size).toBe(3);
      const blend = [...looks][2];
      const generation = async () => (await world.status()).generation;
      const until = (await generation()) + 5;
      for (let seen = 0; seen < 6 || (await generation()) < until; seen++) {
        expect(await look()).toBe(blend);
      }

      await world.submit({ type: "pause", paused: true });
      await ada.matches(world);

      await ada.press("Shift+G");
      await ada.openMenu("View");
      await expect(ada.page.getByRole("checkbox", { name: "Calm mode" })).not.toBeChecked();
    });
  });
}
