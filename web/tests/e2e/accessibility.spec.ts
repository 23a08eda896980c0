import { expect } from "@playwright/test";
import { expectAccessible } from "./support/axe";
import { path, populate, test } from "./support/fixtures";

/** What a French keyboard reports for the keys that differ: the sign typed, and its position. */
const AZERTY = {
  five: { key: "(", code: "Digit5" },
  z: { key: "z", code: "KeyW" },
  undo: { key: "z", code: "KeyW", ctrlKey: true },
  bracket: { key: "[", code: "Digit5", ctrlKey: true, altKey: true, modifierAltGraph: true },
};

test("painting needs no mouse, on an AZERTY keyboard too", async ({ world, ada }) => {
  const type = async (...keys: KeyboardEventInit[]) => {
    for (const key of keys) await ada.page.getByRole("main").dispatchEvent("keydown", key);
  };
  await ada.join(world.url);
  await type(AZERTY.five, AZERTY.bracket, AZERTY.bracket);
  await ada.press("ArrowLeft", "Shift+ArrowLeft", "x", "ArrowRight", "ArrowRight");
  await type(AZERTY.z);
  await ada.press("ArrowRight", "ArrowDown");
  await type(AZERTY.z);
  await expect.poll(() => world.picture()).toBe("16,12 D.DD/...D");

  await type(AZERTY.undo);
  await ada.press("r", "x", "ArrowUp", "ArrowUp", "ArrowLeft", "ArrowLeft", "x");
  await expect.poll(() => world.picture()).toBe("16,11 .DDD/DD.D/.DDD");

  // Enter presses the button that Tab has reached.
  await ada.press("Escape", "Tab", "Tab", "Tab", "Enter");
  await expect
    .poll(() => world.status())
    .toMatchObject({ paused: false, population: { brick: 9 } });
});

test("axe finds nothing serious in the lobby", async ({ server, world, ada }) => {
  await ada.join(world.url);
  await ada.page.goto(server.url);
  await expect(ada.page.getByRole("region", { name: "Your worlds" })).toBeVisible();
  await expectAccessible(ada, "lobby");
  await ada.button("New world").click();
  await expect(ada.page.getByRole("radio", { name: "Dam break" })).toBeVisible();
  await expectAccessible(ada, "new world");
});

test("axe finds nothing serious in a world, its panels or its dialogs", async ({ world, ada }) => {
  test.slow();
  const dialog = ada.page.getByRole("dialog");
  const check = async (what: string) => {
    await expect(dialog.last()).toBeVisible();
    await expectAccessible(ada, what);
    await ada.press("Escape");
  };
  await populate(world);
  await world.submit({ type: "save", name: "Stripes" });
  await ada.join(`${world.url}#key=${world.keys.host}`);
  await ada.press("t", "g", "d");
  await ada.button("Who is here").click();
  await expectAccessible(ada, "world");
  await ada.press("Escape", "ControlOrMeta+a");
  await expectAccessible(ada, "selection");
  await ada.press("Shift+S");
  await check("keep");
  await ada.press("Shift+E");
  await ada.page.getByRole("radio", { name: "GIF" }).check();
  await check("export");
  await ada.press("q");
  await ada.button("Paste text").click();
  await expect(ada.button("Gosper glider gun")).toBeAttached();
  await check("library");
  await ada.paste("x = 100, y = 1, rule = B36/S23\n100o!");
  await check("mismatch");

  await ada.press("m");
  for (const tab of await dialog
    .getByRole("radiogroup", { name: "Section" })
    .locator("label")
    .all()) {
    await tab.getByRole("radio").check();
    await expectAccessible(ada, await tab.innerText());
  }
  await dialog.getByRole("radio", { name: "World" }).check();
  await ada.button("Delete this world").click();
  await check("confirm");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true });

  test("every control is within reach, and buttons copy and paste", async ({ world, ada }) => {
    const options = ada.page.getByRole("region", { name: "Options" });
    const tap = async (name: string) => {
      await ada.page.getByRole("button", { name, exact: true }).tap();
      const outOfReach = await ada.page.locator(".bar button:visible").evaluateAll((buttons) =>
        buttons
          .filter((button) => button.isConnected)
          .map((button) => ({ name: button.ariaLabel, box: button.getBoundingClientRect() }))
          .filter(({ box }) => box.left < 0 || box.right > innerWidth || box.width < 32),
      );
      expect(outOfReach).toEqual([]);
    };
    const touch = async (cell: string) =>
      ada.page.touchscreen.tap(...(await ada.layout()).middleOf(path(cell)[0]));

    await ada.join(world.url);
    for (const family of ["Shapes", "Rectangle", "Fills", "Brushes", "Library"]) await tap(family);
    await tap("Paste text");
    await ada.page.getByLabel("Pattern text").fill("bo$2bo$3o!");
    await tap("Use this pattern");
    await tap("Rotate");
    await touch("11,11");
    await expect.poll(() => world.picture()).toBe("10,10 A../A.A/AA.");

    await ada.matches(world);
    for (const button of ["Select", "Select all", "Cut"]) await tap(button);
    await expect.poll(() => world.picture()).toBe("nothing");
    for (const button of ["Paste", "Flip left to right", "Place"]) await tap(button);
    await expect.poll(() => world.picture()).toBe("35,10 ..A/A.A/.AA");
    await expect(options).toContainText("Drag to select");
  });
});
