import { expect } from "@playwright/test";
import { test } from "./support/fixtures";

const GLIDER = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!";

test.use({ viewport: { width: 900, height: 600 } });

test("a glider jumps round a torus, and the timeline crosses the jump in one step", async ({
  server,
  ada,
}) => {
  const world = await server.createWorld({ width: 64, height: 64, edges: "wrap" });
  await world.paste(GLIDER, [5, 5]);
  await ada.join(world.url);
  const goTo = async (text: string) => {
    await ada.button("Go to a generation").click();
    await ada.page.getByRole("textbox", { name: "Generation" }).fill(text);
    await ada.press("Enter");
  };
  await goTo("1,000,000,004");
  await expect.poll(() => world.picture()).toBe("6,6 .A./..A/AAA");
  await expect(ada.button("Go to a generation")).toContainText("1B");

  await ada.press("t");
  const timeline = ada.page.getByRole("region", { name: "Timeline" });
  await expect(timeline.locator(".mark.sweeping")).toHaveCount(1);
  await ada.press("p");
  await expect(timeline).toContainText("Generation 0");
  await ada.press("t");
  await ada.page.getByRole("status").getByRole("button", { name: "Undo" }).click();
  await expect.poll(() => world.picture()).toBe("5,5 .A./..A/AAA");
});

test("a glider is offered an endless world, which asks before it is given edges", async ({
  server,
  world,
  ada,
}) => {
  await ada.join(world.url);
  await ada.paste(GLIDER);
  await ada.button("Open it in an endless world").click();
  const endless = await ada.arrivesInAnother(world, server);
  expect((await endless.status()).unlisted).toBe(true);
  await endless.submit({ type: "pause", paused: true });
  await endless.submit({ type: "jump", generations: 1_000_000 });

  await ada.openMenu("World");
  await expect(ada.page.getByRole("radio", { name: "Size" })).toBeHidden();
  await ada.page.getByRole("radio", { name: "Bounded" }).click();
  expect((await endless.status()).edges).toBe("endless");
  await ada.button("Cut them off").click();
  await expect.poll(() => endless.population("standard")).toBe(0);
  await ada.page.getByRole("status").getByRole("button", { name: "Undo" }).click();
  await expect.poll(() => endless.population("standard")).toBe(5);
});
