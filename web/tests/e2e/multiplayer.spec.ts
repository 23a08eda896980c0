import { expect } from "@playwright/test";
import { path, populate, test } from "./support/fixtures";
import { HEIGHT, WIDTH } from "./support/server";

test.use({ webGl: true });

test("two players paint, pause and clear one world by its keys", async ({ server, ada, ben }) => {
  const world = await server.createWorld({ paused: false });
  await Promise.all([ada.join(world.url), ben.join(world.url)]);

  await ada.press("Space");
  await expect(ben.notices).toContainText("paused");
  await expect(ben.button("Play")).toBeVisible();

  for (const [index, key] of [..."234567"].entries()) {
    const painter = index % 2 ? ben : ada;
    await painter.press(key);
    await painter.drag(path(`4,${index * 4 + 1} 40,${index * 4 + 1}`));
  }
  await ada.press("1");
  await ada.drag(path("20,1"));
  const column = async (x: number) => (await world.cells()).map((row) => row[x]).join("");
  await expect.poll(() => column(10)).toBe("AAA.BBB.CCC.DDD.EEE.FFF.");
  await expect.poll(() => column(20)).toBe("....BBB.CCC.DDD.EEE.FFF.");
  await Promise.all([ada.matches(world), ben.matches(world)]);

  await ben.press("Escape");
  await expect(ada.notices).toContainText("cleared");
  expect(await world.population("void")).toBe(WIDTH * HEIGHT);
  await Promise.all([ada.matches(world), ben.matches(world)]);

  await ben.press("Space");
  await expect(ada.button("Pause")).toBeVisible();
});

test("a late joiner matches the server, and follows it", async ({ server, ada }) => {
  const world = await server.createWorld({ width: 270, height: 70, speed: 60 });
  await populate(world);
  await world.submit({ type: "pause", paused: false });
  await ada.join(world.url);
  const { generation } = await world.status();
  await expect.poll(async () => (await world.status()).generation).toBeGreaterThan(generation + 9);
  await world.submit({ type: "pause", paused: true });
  await ada.matches(world);
});

test("a connection that goes silent is replaced", async ({ world, ada, cable }) => {
  await ada.page.clock.install();
  await ada.join(cable.route(world.url));
  cable.stall();
  const replacement = ada.page.waitForEvent("websocket");
  await ada.page.clock.runFor(17_000);
  await replacement;
  await populate(world);
  await ada.matches(world);
});

test("players see each other's names and cursors, as text", async ({ world, ada, ben }) => {
  await Promise.all([ada.join(world.url), ben.join(world.url)]);
  const name = "<b>Ada</b> 1";
  await ada.button("Who is here: 2").click();
  await ada.page.getByLabel("Your name").clear();
  await ada.page.keyboard.type(name);
  await ada.press("Enter", "Escape");
  await expect(ada.button("standard")).toHaveAttribute("aria-pressed", "true");

  const [x, y] = (await ada.layout()).middleOf([30, 10]);
  await ada.page.mouse.move(x, y);
  const cursor = ben.page.locator(".cursor");
  await expect(cursor).toHaveText(name);
  await expect.poll(async () => (await cursor.boundingBox())?.x).toBeCloseTo(x, -1);
  await ada.pointAt([47, 10]);
  await expect(cursor).toHaveAttribute("data-side", "left");
  await expect(cursor.getByText(name)).toBeInViewport({ ratio: 1 });

  await ada.page.reload();
  await ada.button("Who is here").click();
  await expect(ada.page.getByLabel("Your name")).toHaveValue(name);
  await ada.page.close();
  await expect(ben.button("Who is here: 1")).toBeVisible();
  await expect(cursor).toHaveCount(0);
});
