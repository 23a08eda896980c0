import { expect } from "@playwright/test";
import { QUIET_MS } from "../../src/browser/quiet-period";
import { path, populate, test } from "./support/fixtures";
import { HEIGHT, WIDTH } from "./support/server";

test("own paint shows at once, as the server will draw it", async ({ world, ada, cable }) => {
  await ada.join(cable.route(world.url));
  cable.stall();
  await ada.press("[");
  await ada.drag(path("2,3 11,20 20,5"));
  await ada.press("]", "]", "]", "4");
  await ada.drag(path("46,1 30,14 31,23"));

  await expect.poll(async () => (await ada.sees())[23][31]).toBe("C");
  const predicted = await ada.sees();
  expect(await world.population("void")).toBe(WIDTH * HEIGHT);

  cable.mend();
  await expect.poll(() => world.cells()).toEqual(predicted);
  await ada.matches(world);
});

test("an empty world says what to do, until something is painted", async ({ world, ada, ben }) => {
  await ada.join(world.url);
  await ben.join(world.linkFor("viewer"));
  await expect(ada.page.getByText("Drag to paint")).toBeVisible();
  await expect(ben.page.getByText("What the others paint appears here.")).toBeVisible();

  await ada.drag(path("20,12 28,12"));
  await expect(ben.page.getByText("Nothing lives here yet")).toBeHidden();
  await ada.press("ControlOrMeta+z");
  await expect.poll(() => world.population("void")).toBe(WIDTH * HEIGHT);
  await ada.matches(world);
  await expect(ada.page.getByText("Nothing lives here yet")).toBeHidden();
});

test("a thin brick stroke from edge to edge holds water", async ({ world, ada }) => {
  await ada.join(world.url);
  await ada.press("-", "-", "5", "[", "[");
  await ada.drag(path("10,-3 27,9 18,15 36,27"));
  await ada.press("6");
  await ada.drag(path("2,12"));
  await expect.poll(() => world.population("water")).toBe(1);

  await world.submit({ type: "step", generations: 100 });
  for (const row of await world.cells()) expect(row).toMatch(/^E+D+\.+$/);
});

test("the right button erases, and the species stays chosen", async ({ world, ada }) => {
  await ada.join(world.url);
  await ada.press("5", "[", "[");
  await ada.drag(path("0,0 9,0"));
  await ada.drag(path("3,0 6,0"), "right");
  await ada.drag(path("5,0"));
  await expect.poll(async () => (await world.cells())[0]).toMatch(/^DDD\.\.D\.DDD\.+$/);
});

test("Escape closes or cancels what is open before it clears", async ({ world, ada }) => {
  await populate(world);
  await ada.page.clock.install();
  await ada.join(world.url);

  await ada.press("?");
  await expect(ada.page.getByRole("dialog")).toContainText("Soaked up by sand.");
  await ada.press("Escape", "Escape");
  await expect(ada.page.getByRole("dialog")).toBeHidden();

  await ada.button("Who is here").click();
  await ada.press("Escape", "Escape");
  await expect(ada.page.getByRole("region", { name: "Who is here" })).toBeHidden();

  await ada.page.mouse.move(400, 300);
  await ada.page.mouse.down();
  await ada.press("Escape", "Escape");
  await ada.page.mouse.up();

  await ada.press("Shift+C");
  await expect(ada.page.getByRole("textbox", { name: "Message" })).toBeFocused();
  await ada.press(...Array(5).fill("Escape"));
  await expect(ada.notices).toContainText("To clear the world, wait");

  // Submissions take effect in order, so a clear would have come before this step.
  await ada.press("n");
  await expect.poll(async () => (await world.status()).generation).toBe(3);
  expect(await world.population("brick")).toBeGreaterThan(0);

  await ada.page.clock.fastForward(QUIET_MS);
  await ada.press("Escape", "Escape", "Escape");
  await ada.notices.getByRole("button", { name: "Undo" }).click();
  await expect(ada.notices).toContainText("You undid your change “cleared the world”");
  expect(await world.population("brick")).toBeGreaterThan(0);
});

test("the buttons control time, and Space does not press them again", async ({ world, ada }) => {
  await ada.join(world.url);
  await ada.button("Step one generation").click();
  await ada.button("Faster").click();
  await expect.poll(() => world.status()).toMatchObject({ generation: 1, speed: 30 });

  await ada.press("Space", "Space", "Space", "Escape");
  await expect(ada.notices).toContainText("You cleared");
  expect(await world.status()).toMatchObject({ paused: false, speed: 30 });
});
