import { expect } from "@playwright/test";
import { path, populate, test } from "./support/fixtures";
import { HEIGHT, WIDTH } from "./support/server";

test("undoing a drop takes its flood back, and a later stroke stays", async ({
  world,
  ada,
  ben,
}) => {
  await Promise.all([ada.join(world.url), ben.join(world.url)]);
  await ada.press("6");
  await ada.drag(path("5,5"));
  await expect.poll(() => world.population("water")).toBeGreaterThan(0);
  await world.submit({ type: "step", generations: 100 });
  await ben.press("5", "[", "[");
  await ben.drag(path("20,10 29,10"));
  await expect.poll(() => world.population("water")).toBe(WIDTH * HEIGHT - 10);

  await ada.press("ControlOrMeta+z");
  await expect.poll(() => world.population("water")).toBe(0);
  expect(await world.status()).toMatchObject({ generation: 100, population: { brick: 10 } });
  await ben.matches(world);

  await ada.press("ControlOrMeta+Shift+z");
  await expect.poll(() => world.population("water")).toBe(WIDTH * HEIGHT - 10);
});

test("one stroke is one undo, also after a reload", async ({ world, ada }) => {
  const bricks = () => expect.poll(() => world.population("brick"));
  await ada.join(world.url);
  await expect(ada.button("Undo")).toBeDisabled();
  await ada.press("ControlOrMeta+z");
  await expect(ada.notices).toContainText(/undo/i);

  await ada.press("5", "[", "[");
  await ada.drag(path("0,0 9,0"));
  await ada.drag(path("0,5 9,5 9,10 0,10"));
  await bricks().toBe(34);
  await ada.hasSaved();
  await ada.page.reload();
  await ada.button("Undo").click();
  await bricks().toBe(10);
  await ada.press("Control+y");
  await bricks().toBe(34);
  await expect(ada.button("Redo")).toBeDisabled();
});

test("an undo right after a stroke is not lost", async ({ world, ada, cable }) => {
  await ada.join(cable.route(world.url));
  cable.stall();
  await ada.drag(path("3,3 9,9"));
  await ada.press("ControlOrMeta+z");
  cable.mend();
  await expect(ada.button("Redo")).toBeEnabled();
  expect(await world.population("standard")).toBe(0);
});

test("taking back a refused stroke spares the one before it", async ({ world, ada, cable }) => {
  const SAND = 6;
  await ada.rewritesMessages((message) => {
    if (message.type !== "submit" || message.intent.type !== "paint") return;
    if (message.intent.species === SAND) message.intent.species = 99;
  });
  await ada.join(cable.route(world.url));
  await ada.press("5", "[", "[");
  await ada.drag(path("0,0 9,0"));
  /** Submissions take effect in order, so after this one any undo has too. */
  const keepsBricks = async (generation: number) => {
    await ada.press("n");
    await expect.poll(() => world.status()).toMatchObject({ generation });
    expect(await world.population("brick")).toBe(10);
  };

  await ada.button("sand").click();
  await ada.hold(path("5,15"));
  await expect(ada.notices.locator(".warning")).toBeVisible();
  await ada.press("Escape");
  await ada.page.mouse.up();
  await keepsBricks(1);

  for (const [earlier, key] of ["Escape", "ControlOrMeta+z"].entries()) {
    cable.stall();
    await ada.hold(path("5,15"));
    await ada.press(key);
    await ada.page.mouse.up();
    cable.mend();
    await keepsBricks(2 + earlier);
  }
  await ada.hasSaved();
});

test("another player undoes a clear from its notice", async ({ world, ada, ben }) => {
  await populate(world);
  const before = await world.cells();
  await Promise.all([ada.join(world.url), ben.join(world.url)]);
  await ada.press("Escape");
  await ben.notices.getByRole("button", { name: "Undo" }).click();
  await expect.poll(() => world.cells()).toEqual(before);
  await expect(ada.notices.getByRole("button")).toBeHidden();
});
