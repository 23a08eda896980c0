import { expect } from "@playwright/test";
import { expectAccessible } from "./support/axe";
import { path, test } from "./support/fixtures";
import type { Player } from "./support/player";

test.use({ newcomers: true });

const tipOf = ({ page }: Player) => page.getByRole("region", { name: "Tip" });

test("one click makes a living world, whose tips are answered by doing them, once", async ({
  server,
  world: other,
  ada,
}) => {
  const tip = tipOf(ada);
  await ada.page.goto(server.url);
  await ada.button("Start my own world").click();
  const world = await ada.arrivesInAnother(other, server);
  expect(await world.status()).toMatchObject({ paused: false, unlisted: true });
  await world.submit({ type: "pause", paused: true });
  await expect(ada.button("Shapes")).toBeHidden();

  await expect(tip).toContainText("Drag to paint");
  await ada.drag(path("20,30 40,35"));
  await expect(tip).toContainText("Now start a flood");
  const unflooded = await world.population("water");
  await ada.button("water").click();
  await expect(ada.page.locator(".species-card")).toContainText(/flood/i);
  await expect(ada.page.locator(".species-card canvas")).toHaveAttribute("width");
  await ada.drag(path("50,40"));
  await expect(tip).toContainText("Now take it back");
  expect(await world.population("water")).toBeGreaterThan(unflooded);
  await ada.button("Undo").click();
  await expect(tip).toContainText("The flood never happened.");
  expect(await world.population("water")).toBe(unflooded);
  await expect(tip).toContainText("Bring a friend");
  await ada.openShare();

  await ada.page.goto(server.url);
  await ada.page.getByRole("link", { name: "Continue in" }).click();
  await ada.isLive();
  await ada.button("More tools").click();
  await expect(ada.button("Shapes")).toBeVisible();
  await expect(tip).toBeHidden();
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true });

  test("the world is upright and fills the screen, and buttons suit a finger", async ({
    server,
    world: other,
    ada,
  }) => {
    await ada.page.emulateMedia({ reducedMotion: "reduce" });
    await ada.page.goto(server.url);
    await ada.button("Or try falling sand").tap();
    const world = await ada.arrivesInAnother(other, server);
    await world.submit({ type: "pause", paused: true });
    const { box, cell, middleOf } = await ada.layout();
    expect((box.width * box.height) / (390 * 844)).toBeGreaterThan(2 / 3);
    expect(cell).toBeGreaterThanOrEqual(5);
    const tooSmall = await ada.page
      .locator("main :is(button, a):visible")
      .evaluateAll((all: HTMLElement[]) =>
        all
          .filter((it) => Math.min(it.offsetWidth, it.offsetHeight) < 44)
          .map((it) => it.outerHTML),
      );
    expect(tooSmall).toEqual([]);

    await expect(tipOf(ada)).toContainText("Paint with your finger");
    await expectAccessible(ada, "a newcomer's phone");
    await ada.page.touchscreen.tap(...middleOf([30, 70]));
    await expect(tipOf(ada)).toContainText("Tap Water");
    await ada.button("Chat").tap();
    await expect(tipOf(ada)).toBeHidden();
    await ada.button("Close the chat").tap();
    await ada.button("Skip the tips").tap();
    await expect(tipOf(ada)).toBeHidden();
    await ada.press("t");
    await expect(ada.page.getByRole("slider", { name: "Moment" })).toHaveCSS("height", "44px");
  });
});
