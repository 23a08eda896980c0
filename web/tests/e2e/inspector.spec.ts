import { expect } from "@playwright/test";
import { expectAccessible } from "./support/axe";
import { test } from "./support/fixtures";
import type { Player } from "./support/player";

const BLINKER = "x = 3, y = 1\n3o!";

const cardOf = ({ page }: Player) => page.getByRole("region", { name: "Inspected cell" });

test("the inspector explains a cell, now and in the past", async ({ world, ada }) => {
  await world.paste(BLINKER, [10, 10]);
  await ada.join(world.url);
  const card = cardOf(ada);
  await ada.press("Shift+K");
  await ada.pointAt([11, 9]);
  await expect(card.getByRole("listitem")).toHaveText(["5 void", "3 standard"]);
  await expect(card).toContainText(/Next\s+standard.*Born of three parents/);
  await expectAccessible(ada, "the inspector");

  await world.submit({ type: "step", generations: 1 });
  await expect(card).toContainText(/Born of three parents.*Next\s+void.*underpopulation/);
  await ada.press("ArrowDown", "ArrowDown");
  await expect(card).toContainText("x 11, y 10");

  await ada.press("t", "p");
  await expect(ada.notices).toContainText("This is the past");
  await ada.pointAt([11, 9]);
  await expect(card).toContainText(/^\s*void\s+x 11, y 9/);
  await ada.press("Escape");
  await expect(card).toBeHidden();
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true });

  test("a tap inspects, and does not paint", async ({ world, ada }) => {
    await world.paste(BLINKER, [10, 10]);
    await ada.join(world.url);
    await ada.button("Inspector").tap();
    await ada.page.touchscreen.tap(...(await ada.layout()).middleOf([10, 10]));
    await expect(cardOf(ada)).toContainText("underpopulation");
    await ada.button("Done").tap();
    await expect(cardOf(ada)).toBeHidden();
    expect(await world.population("standard")).toBe(3);
  });
});
