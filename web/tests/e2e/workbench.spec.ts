import { expect } from "@playwright/test";
import { path, test } from "./support/fixtures";

const GLIDER = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!";
const GLIDER_CELLS = ".A./..A/AAA";

test("a trial is run and edited in private, and lands as one gesture", async ({ world, ada }) => {
  await world.paste(GLIDER, [5, 5]);
  await ada.join(world.url);
  await ada.press("s");
  await ada.drag(path("4,4 8,8"));
  await ada.button("Try it privately").click();
  const trial = ada.page.getByRole("region", { name: "Private trial" });
  const shows = (generation: number, cells: number) =>
    expect(trial.locator(".readout b")).toHaveText([`${generation}`, `${cells}`, "15"]);
  await ada.press("n", "n", "n", "n", "n", "p");
  await shows(4, 5);

  await ada.press("b", "[", "[");
  await ada.drag(path("20,12 22,12"));
  await ada.drag(path("30,12"));
  await shows(4, 9);
  await ada.press("ControlOrMeta+z", "Shift+Z");
  await shows(0, 5);
  await ada.press("Escape");
  await ada.button("Keep trying").click();
  await ada.press("Shift+J");
  await ada.page.getByRole("textbox", { name: "Generation" }).fill("+4");
  await ada.press("Enter");
  await shows(4, 8);
  expect(await world.picture()).toBe(`5,5 ${GLIDER_CELLS}`);
  expect((await world.status()).generation).toBe(0);

  await ada.press("Enter");
  await expect.poll(() => world.picture()).toMatch(/^6,6 \.A\.+\/\.\.A\.+\/AAA.*AAA$/);
  await expect(trial).toBeHidden();
  await ada.press("ControlOrMeta+z");
  await expect.poll(() => world.picture()).toBe(`5,5 ${GLIDER_CELLS}`);
});

test("a selection is measured, identified and advanced, and the world reset", async ({
  world,
  ada,
}) => {
  await world.paste(GLIDER, [5, 5]);
  await ada.join(world.url);
  await ada.press("s");
  await ada.drag(path("2,2 12,12"));
  await ada.button("Shrink to fit").click();
  const options = ada.page.getByRole("region", { name: "Options" });
  await expect(options).toContainText("3 × 3 at 5, 5 5 cells");
  await ada.press("Shift+Q");
  await expect(ada.page.getByRole("textbox", { name: "apgcode" })).toHaveValue("xq4_153");

  // It flies down and left once it is flipped, and is one cell further after four generations.
  await ada.press("Shift+H", ">", ">", ">", ">", ">", "<", "ArrowRight", "ArrowRight");
  await expect(options).toContainText("advanced 4 moved +2, 0");
  await ada.press("Shift+V", ">", ">", ">", ">", "Enter");
  const placed = "5,3 AAA/A../.A.";
  await expect.poll(() => world.picture()).toBe(placed);

  const goTo = async (text: string) => {
    await ada.button("Go to a generation").click();
    await ada.page.getByRole("textbox", { name: "Generation" }).fill(text);
    await ada.press("Enter");
  };
  await goTo("1e1");
  await expect.poll(async () => (await world.status()).generation).toBe(10);
  await goTo("-11");
  await expect(ada.page.getByRole("dialog")).toContainText("only reaches back to generation 0");
  await ada.page.getByLabel("Count generations from the last edit").check();
  await ada.press("Escape");
  await expect(ada.button("Go to a generation")).toContainText("10 since edit");
  await ada.press("Shift+Z");
  await expect.poll(() => world.picture()).toBe(placed);
  await expect(ada.button("Go to a generation")).toContainText(/^0 since edit/);
});
