import { expect } from "@playwright/test";
import { test } from "./support/fixtures";

test("a host lets a world heal, and a guest sees it grow back", async ({ server, ada, ben }) => {
  // Healing counts generations, and at this speed its 45 seconds are few of them.
  const world = await server.createWorld({ speed: 1 });
  await world.paste("x = 40, y = 1, rule = classic\n40D!", [4, 10]);
  await Promise.all([ada.join(world.linkFor("host")), ben.join(world.url)]);
  await ada.openMenu("World");
  await ada.page.getByLabel("Heal where nobody has painted lately").check();
  await ben.button("This world heals").click();
  await expect(ben.notices).toContainText("what you paint fades");

  await ben.button("Clear the world").click();
  await expect.poll(() => world.population("brick")).toBe(0);
  await world.submit({ type: "step", generations: 200 });
  expect(await world.population("brick")).toBe(40);
  await ben.matches(world);

  await world.paste("x = 2, y = 1, rule = classic\n2D!", [4, 20]);
  await ada.button("Make the present its home").click();
  await ada.hasSaved();
  await world.submit({ type: "step", generations: 200 });
  expect(await world.population("brick")).toBe(42);
});
