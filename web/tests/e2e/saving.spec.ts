import { spawnSync } from "node:child_process";
import { expect } from "@playwright/test";
import { path, test } from "./support/fixtures";

test("what is in doubt when the cable is cut arrives exactly once", async ({
  world,
  ada,
  cable,
}) => {
  await ada.join(cable.route(world.url));
  await ada.press("5", "[", "[");
  // The server takes these, but the page never hears of it.
  cable.muffle();
  await ada.drag(path("0,0 9,0"));
  await ada.press("n");
  await expect.poll(async () => (await world.status()).generation).toBe(1);

  cable.cut();
  await expect(ada.notices).toContainText("Your changes will be sent");
  await ada.drag(path("0,2 4,2"));
  await expect(ada.page.getByRole("img", { name: "Saving" })).toBeVisible();
  await expect.poll(async () => (await ada.sees())[2]).toMatch(/^D{5}\.+$/);
  const warning = ada.page.waitForEvent("dialog");
  await ada.page.close({ runBeforeUnload: true });
  await (await warning).dismiss();

  cable.mend();
  await ada.hasSaved();
  expect(await world.status()).toMatchObject({ generation: 1, population: { brick: 15 } });
  await ada.press("ControlOrMeta+z", "ControlOrMeta+z");
  await expect.poll(() => world.population("brick")).toBe(0);
});

test("paint that is on its way outlasts a visit to the lobby", async ({ world, ada, cable }) => {
  await ada.join(cable.route(world.url));
  cable.cut();
  await ada.drag(path("3,3 9,9"));
  await ada.page.getByRole("link", { name: "All worlds" }).click();
  cable.mend();
  await expect.poll(() => world.population("standard")).toBeGreaterThan(0);
  await expect.poll(async () => (await world.status()).players).toBe(0);
});

test("saved paint survives a killed server, and can be undone", async ({ server, world, ada }) => {
  await ada.join(world.url);
  await ada.drag(path("3,3 30,20"));
  await ada.hasSaved();
  const saved = await world.cells();
  expect(saved.join("")).toContain("A");

  await server.kill();
  await expect(ada.notices).toContainText("Reconnecting");
  await server.start();
  await ada.isLive();
  expect(await world.cells()).toEqual(saved);
  await ada.matches(world);
  await ada.press("ControlOrMeta+z");
  await expect.poll(() => world.population("standard")).toBe(0);
});

test("a disk that refuses writes is announced, and caught up on", async ({
  server,
  world,
  ada,
}) => {
  test.skip(spawnSync("prlimit", ["--version"]).status !== 0, "needs prlimit");
  await ada.join(world.url);
  server.limitFileSize(0);
  try {
    await ada.drag(path("3,3 30,20"));
    await expect(ada.page.getByRole("img", { name: "Not saved" })).toBeVisible();
    await expect(ada.notices).toContainText("Changes are not being saved.");
  } finally {
    server.limitFileSize("unlimited");
  }
  await ada.hasSaved();

  const painted = await world.cells();
  expect(painted.join("")).toContain("A");
  await server.kill();
  await server.start();
  expect(await world.cells()).toEqual(painted);
});
