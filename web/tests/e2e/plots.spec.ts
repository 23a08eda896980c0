import { expect } from "@playwright/test";
import { expectAccessible } from "./support/axe";
import { path, test } from "./support/fixtures";

test("a plot keeps others out until its owner lets them in", async ({ world, ada, ben }) => {
  await world.submit({ type: "configure", plots: { per_player: 1, max_cells: 64 } });
  await Promise.all([ada.join(world.url), ben.join(world.url)]);
  await Promise.all([ada.rename("Ada"), ben.rename("Ben")]);
  const marking = ada.page.getByRole("region", { name: "Claim a plot" });

  await ada.button("Claim a plot").click();
  await expect(marking).toContainText("Up to 64 cells");
  await ada.press("Escape");
  await ada.button("Claim a plot").click();
  await ada.drag(path("10,8 21,19"));
  await expect(marking).toContainText("64 of 64 cells");
  await marking.getByRole("button", { name: "Claim" }).click();
  await expect(ben.page.locator(".plot[data-walled=true]")).toHaveText("Ada");

  await ben.press("[", "[");
  await ben.drag(path("12,10"));
  await expect(ben.notices).toContainText("That is Ada's plot.");
  await ben.drag(path("8,10 19,10"));
  await expect.poll(() => world.picture()).toBe("8,10 AA........AA");
  await expect(ben.button("Clear the world")).toHaveAccessibleDescription(/Ada’s plot/);

  await ada.button("Your plot").click();
  await ada.button("Let in Ben").click();
  await expect(ben.page.locator(".plot")).toHaveAttribute("data-refuses", "false");
  await ben.drag(path("12,10"));
  await expect.poll(() => world.picture()).toBe("8,10 AA..A.....AA");
  await ada.button("Shut out Ben").click();
  await expect(ben.page.locator(".plot")).toHaveAttribute("data-refuses", "true");
  await expectAccessible(ada, "one's own plot");

  await ada.button("Give up this plot").click();
  await ada.button("Give it up").click();
  await expect(ben.page.locator(".plot")).toHaveCount(0);
});

test("a host limits paint, drops the walls and frees a plot", async ({ world, ada, ben }) => {
  await Promise.all([ada.join(world.linkFor("host")), ben.join(world.url)]);
  await ada.openMenu("World");
  await ada.page.getByLabel("Let players claim plots").check();
  await ada.page.getByLabel("Limit each player’s paint").check();
  await ada.page.getByLabel("It refills by").selectOption("Nothing");
  await ada.page.getByLabel("A full meter holds").selectOption("20 cells");

  const meter = ben.page.getByRole("meter", { name: "Paint" });
  await expect(meter).toHaveAttribute("aria-valuetext", "20 of 20 cells");
  await ben.press("[", "[");
  await ben.drag(path("10,20 24,20"));
  await expect(meter).toHaveAttribute("aria-valuenow", "5");
  await ben.drag(path("10,18 24,18"));
  await expect(ben.notices).toContainText("Not enough paint");
  await expect.poll(() => world.population("standard")).toBe(16);
  await ada.page.getByLabel("It refills by").selectOption("200 a second");
  await expect(meter).toHaveAttribute("aria-valuenow", "20");

  const marking = ben.page.getByRole("region", { name: "Claim a plot" });
  await ben.button("Claim a plot").focus();
  await ben.press("Shift+Tab", "Tab", "Enter");
  await expect(marking).toContainText("Press X at two corners");
  await ben.press("x", "ArrowUp", "ArrowLeft", "ArrowLeft", "x");
  await expect(marking).toContainText("3 × 2");
  await expectAccessible(ben, "marking a plot");
  await ben.press("Enter");

  await ada.button("Finale: drop all walls").click();
  await expect(ben.page.locator(".plot[data-walled=false]")).toHaveCount(1);
  await ada.openMenu("World");
  await ada.page.getByText("1 plot", { exact: true }).click();
  await ada.button("Free this plot").click();
  await ada.button("Free it").click();
  await expect(ben.page.locator(".plot")).toHaveCount(0);
});
