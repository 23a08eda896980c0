import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { path, test } from "./support/fixtures";

const GLIDER = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";

test("files are dropped or picked, and nonsense is explained", async ({ server, world, ada }) => {
  // Asked for early, as the browser takes a moment to start intercepting pickers.
  const picker = ada.page.waitForEvent("filechooser");
  await ada.join(world.url);
  await ada.drop("glider.rle.gz", gzipSync(GLIDER));
  await ada.holdsPattern();
  await ada.drag(path("6,6"));
  await expect.poll(() => world.picture()).toBe("5,5 .A./..A/AAA");

  await ada.paste("x = 3, y = 2\n3o$\nwhat a nice day!");
  await expect(ada.notices).toContainText(/line 3/i);

  await ada.press("ControlOrMeta+o");
  const buffer = Buffer.from("!Name: Blinker\nOOO\n");
  await (await picker).setFiles({ name: "blinker.cells", mimeType: "text/plain", buffer });
  await ada.holdsPattern();
  await ada.drag(path("6,9"));
  await expect.poll(() => world.picture()).toBe("5,5 .A./..A/AAA/.../AAA");

  await ada.openMenu("World");
  const file = await ada.download("Download");
  for (const page of [world.url, server.url]) {
    await ada.page.goto(page);
    await expect(ada.page.getByRole("heading", { level: 1 })).toBeVisible();
    await ada.drop("copy.lifepool", file);
    const copy = await ada.arrivesInAnother(world, server);
    expect(await copy.cells()).toEqual(await world.cells());
  }
});

test("a pattern that does not suit the world says so, and offers what would", async ({
  server,
  world,
  ada,
}) => {
  const dialog = ada.page.getByRole("dialog");
  await ada.join(world.url);
  await ada.paste("x = 100, y = 1, rule = B3/S23\n100o!");
  await expect(dialog).toContainText("It is 100 × 1 cells, and this world is 48 × 24.");
  await ada.button("Resize this world to 150 × 33").click();
  await expect(ada.outline).toHaveAccessibleName("The world, 150 by 33 cells");
  await ada.press("Enter");
  await expect.poll(() => world.population("standard")).toBe(100);

  const replicator = "#N <b>Replicator\nx = 5, y = 5, rule = B36/S23\n2b3o$bo2bo$o3bo$o2bo$3o!";
  await ada.paste(replicator);
  await expect(dialog).toContainText("B36/S23");
  await expect(dialog.locator(".credit")).toHaveText("<b>Replicator");
  await ada.button("Paste it anyway").click();
  await ada.holdsPattern();
  await ada.press("Escape");

  await ada.paste(replicator);
  await ada.button("Open it in a new world").click();
  const made = await ada.arrivesInAnother(world, server);
  expect(await made.status()).toMatchObject({ name: "<b>Replicator", rules: "B36/S23" });
  expect(await made.picture()).toMatch(" ..AAA/.A..A/A...A/A..A./AAA..");
  expect(await world.population("standard")).toBe(100);
});

test("the library gives stamps, and keeps the player's own", async ({ server, world, ada }) => {
  await ada.join(world.url);
  await ada.button("Library").click();
  await ada.page.getByRole("searchbox").fill("gosper GUN");
  const gun = ada.button("Gosper glider gun");
  await expect(gun.locator("img")).not.toHaveJSProperty("naturalWidth", 0);
  await expect(ada.button("Blinker")).toBeHidden();
  await gun.click();
  await ada.holdsPattern();
  await ada.drag(path("24,5"));
  await ada.drag(path("24,18"));
  await expect.poll(() => world.population("standard")).toBe(2 * 36);

  await ada.press("Escape", "ControlOrMeta+z", "ControlOrMeta+a");
  await expect.poll(() => world.population("standard")).toBe(36);
  await ada.matches(world);
  await ada.button("Keep as a stamp").click();
  await ada.page.getByLabel("Name", { exact: true }).fill("<i>Battery");
  await ada.press("Enter");
  await expect(ada.notices).toContainText("new stamp");

  const other = await server.createWorld();
  await ada.join(other.url);
  await ada.press("q");
  await ada.page.getByRole("button", { name: /^<i>Battery/ }).click();
  await ada.holdsPattern();
  await ada.press("Enter", "q");
  await expect.poll(() => other.cells()).toEqual(await world.cells());
  await ada.button("Forget <i>Battery").click();
  await ada.button("Forget it").click();
  await expect(ada.page.getByText("Your stamps")).toBeHidden();
});

test("a new world can start with a scene", async ({ server, world, ada }) => {
  await ada.page.goto(server.url);
  await ada.button("New world").click();
  await ada.page.getByRole("radio", { name: "Dam break" }).check();
  await ada.button("Create world").click();
  const dam = await ada.arrivesInAnother(world, server);
  expect(await dam.status()).toMatchObject({ name: "Dam break" });
  expect(await dam.population("water")).toBeGreaterThan(0);
});

test("a selection, the world and a stretch of its past are exported", async ({ world, ada }) => {
  const exported = async (format: string) => {
    await ada.button("Export").click();
    await ada.page.getByRole("radio", { name: format }).check();
    return ada.download("Download");
  };
  await world.paste(GLIDER, [5, 5]);
  await world.paste("x = 1, y = 1, rule = classic\nD!", [40, 2]);
  await ada.join(world.url);
  await ada.press("s");
  await ada.drag(path("5,5 7,7"));
  expect(String(await exported("RLE"))).toContain(GLIDER);
  expect(String(await exported("Plaintext"))).toMatch(/^\.O\.?\n\.\.O\nOOO$/m);
  const picture = await exported("PNG");

  await ada.press("Escape");
  await world.submit({ type: "step", generations: 8 });
  await ada.matches(world);
  await ada.press("p", "p", "p", "Shift+E");
  await ada.page.getByRole("radio", { name: "Plaintext" }).check();
  await ada.button("Download").click();
  await expect(ada.page.getByRole("alert")).toContainText("there is brick here");
  await ada.page.getByRole("radio", { name: "GIF" }).check();
  await expect(ada.page.getByLabel("From generation")).toHaveValue("5");
  const gif = await ada.download("Download");
  const frames = await ada.page.evaluate(
    async (bytes) => {
      const { tracks } = new ImageDecoder({ data: Uint8Array.from(bytes), type: "image/gif" });
      await tracks.ready;
      return tracks.selectedTrack?.frameCount;
    },
    [...gif],
  );
  expect(frames).toBe(4);

  await ada.drop("glider.png", picture);
  await ada.holdsPattern();
  await ada.drag(path("30,18"));
  await expect.poll(() => world.population("standard")).toBe(10);
});
