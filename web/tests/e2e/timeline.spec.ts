import { expect } from "@playwright/test";
import { MAX_SPEED } from "../../src/protocol/generated";
import { path, populate, test } from "./support/fixtures";

test.use({ webGl: true });

test("the past is private, and is what the server remembers", async ({ world, ada, ben }) => {
  await populate(world);
  await world.submit({ type: "step", generations: 10 });
  const present = await world.cells();
  await Promise.all([ada.join(world.url), ben.join(world.url)]);

  await ada.press("t");
  const slider = ada.page.getByRole("slider");
  await slider.click();
  await expect(ada.notices).toContainText("This is the past");
  const generation = Number((await slider.getAttribute("aria-valuetext"))?.split(" ")[1]);
  await ada.matches(world, generation);
  await ada.press("p", "ArrowLeft", "n");
  await ada.matches(world, generation - 1);
  await ben.matches(world);

  await ada.drag(path("5,5 9,9"));
  await ada.press("f", "Escape");
  await expect(ada.notices).not.toContainText("This is the past");
  await ada.press("p", "p", "p", "Space");
  await expect(slider).toHaveAttribute("aria-valuetext", "Live");
  await expect(ada.notices).not.toContainText("This is the past");
  await ada.press("Space", "p", "n");
  await expect(ada.notices).not.toContainText("This is the past");
  await ada.press("n", "n");
  await expect(ada.notices).toContainText("Close the timeline, and N steps for everyone.");
  await ada.press("Escape");
  await expect(slider).toBeHidden();
  await ada.matches(world);
  expect(await world.cells()).toEqual(present);
  expect(await world.status()).toMatchObject({ paused: true, generation: 12 });
});

test("a mark leads to just before its edit, to restore or fork", async ({ server, world, ada }) => {
  await populate(world);
  const populated = await world.cells();
  await world.submit({ type: "clear" });
  await ada.join(world.url);
  await ada.press("t");
  const beforeTheClear = ada.page.getByRole("button", { name: /^Before .* cleared/ });

  await beforeTheClear.click();
  await ada.button("Restore for everyone").click();
  await expect.poll(() => world.cells()).toEqual(populated);
  await expect(ada.button("Return to live")).toBeDisabled();
  await ada.matches(world);
  await ada.press("ControlOrMeta+z");
  await expect.poll(() => world.population("brick")).toBe(0);

  await beforeTheClear.click();
  await ada.press("j", "k");
  await ada.button("Fork").click();
  const fork = await ada.arrivesInAnother(world, server);
  expect(await fork.cells()).toEqual(populated);
  expect(await world.population("brick")).toBe(0);
});

test("beyond the fastest number, the speed is Max", async ({ server, ada }) => {
  const world = await server.createWorld({ speed: 1000 });
  await ada.join(world.url);
  const time = ada.page.getByRole("region", { name: "Time", exact: true });
  await ada.button("Faster").click();
  await expect(time).toContainText("Max speed");
  await expect(ada.button("Faster")).toBeDisabled();
  await expect.poll(() => world.status()).toMatchObject({ speed: MAX_SPEED });
  await ada.button("Slower").click();
  await expect(time).toContainText("1000 speed");
});
