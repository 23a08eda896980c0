import { expect } from "@playwright/test";
import { path, test } from "./support/fixtures";
import { pictureOf } from "./support/server";

const HOOK = "x = 3, y = 2, rule = classic\n2DF$D!";

test("a selection is moved, turned and flipped, each as one undo", async ({ world, ada }) => {
  await world.paste(HOOK, [5, 5]);
  await ada.join(world.url);
  await ada.button("Select").click();
  await ada.drag(path("4,4 8,6"));
  await ada.drag(path("6,5 16,10"));
  await expect.poll(() => world.picture()).toBe("15,10 DDF/D..");

  const turns = {
    Rotate: "15,9 DD/.D/.F",
    "Flip left to right": "16,9 DD/D./F.",
    "Flip top to bottom": "16,9 F./D./DD",
  };
  for (const [button, gives] of Object.entries(turns)) {
    await ada.button(button).click();
    await expect.poll(async () => pictureOf(await ada.sees({ ghosts: true }))).toBe(gives);
  }
  await ada.press("Enter");
  await expect.poll(() => world.picture()).toBe("16,9 F./D./DD");

  await ada.press("ControlOrMeta+z");
  await expect.poll(() => world.picture()).toBe("15,10 DDF/D..");
  await ada.press("ControlOrMeta+z");
  await expect.poll(() => world.picture()).toBe("5,5 DDF/D..");
});

test("inside and outside are cleared, and Escape only lets go", async ({ world, ada }) => {
  await world.paste(HOOK, [5, 5]);
  await world.paste(HOOK, [30, 15]);
  await ada.join(world.url);
  await ada.press("s");
  await ada.drag(path("2,2 10,10"));
  await ada.press("Shift+Delete");
  await expect.poll(() => world.picture()).toBe("5,5 DDF/D..");

  await ada.press("v");
  await ada.holdsPattern();
  await ada.press("ArrowRight", "Escape", "Escape");
  await ada.drag(path("7,0 9,9"));
  await ada.press("Delete");
  await expect.poll(() => world.picture()).toBe("5,5 DD/D.");
  await ada.press("ControlOrMeta+a", "Backspace");
  await expect.poll(() => world.picture()).toBe("nothing");
});

test("a cut keeps its species and credit, and is pasted over or in place of cells", async ({
  world,
  ada,
}) => {
  await ada.join(world.url);
  await ada.paste("#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!");
  await ada.holdsPattern();
  await ada.drag(path("11,11"));
  await expect.poll(() => world.picture()).toBe("10,10 .A./..A/AAA");
  await ada.press("s");
  await ada.drag(path("10,10 12,12"));

  await world.paste(HOOK, [10, 10]);
  await ada.matches(world);
  await ada.press("ControlOrMeta+x");
  await expect.poll(() => world.picture()).toBe("nothing");
  expect(await ada.clipboard()).toBe("#N Glider\nx = 3, y = 3, rule = classic\n2DF$D.A$3A!\n");

  await world.paste("x = 1, y = 1, rule = classic\nF!", [21, 11]);
  for (const [keys, gives] of [
    [[], "20,10 DDF/DFA/AAA"],
    [["Shift+P"], "20,10 DDF/D.A/AAA"],
  ] as const) {
    await ada.press("ControlOrMeta+v", ...keys);
    await ada.holdsPattern();
    await ada.drag(path("21,11"));
    await expect.poll(() => world.picture()).toBe(gives);
  }
});

test.describe("on a slow link", () => {
  test.use({ roundTripMs: 150 });
  const BRICKS = "x = 4, y = 4, rule = classic\n4D$4D$4D$3DF!";
  const BLOCK = "DDDD/DDDD/DDDD/DDDF";

  test("quick moves lose nothing, stop at the edge, and are undone with their box", async ({
    world,
    ada,
    cable,
  }) => {
    await world.paste(BRICKS, [4, 8]);
    await ada.join(world.url);
    await ada.press("s");
    await ada.drag(path("3,7 8,12"));
    // However slow this machine is, all of these come before the first answer.
    cable.stall();
    for (const drag of ["5,9 7,10", "7,10 20,12", "20,12 47,12"]) await ada.drag(path(drag));
    cable.mend();
    await expect.poll(() => world.picture()).toBe(`44,11 ${BLOCK}`);

    await ada.press("ControlOrMeta+z");
    await ada.drag(path("20,12 30,12"));
    await ada.press("ControlOrMeta+c");
    await expect.poll(() => world.picture()).toBe(`29,11 ${BLOCK}`);
    await expect(ada.notices).toContainText("copied");
    expect(await ada.clipboard()).toContain("$.4D$.4D$.4D$.3DF!");
  });

  test("turns do not drift, and a turned selection is copied and kept turned", async ({
    world,
    ada,
  }) => {
    await world.paste(HOOK, [10, 10]);
    await ada.join(world.url);
    await ada.press("s");
    await ada.drag(path("10,10 12,11"));
    for (let turn = 0; turn < 4; turn++) await ada.press("Shift+R", "Enter");
    await ada.press("v", "ArrowRight", "Enter");
    await expect.poll(() => world.picture()).toBe("11,10 DDF/D..");
    await ada.hasSaved();

    await ada.press("Shift+R", "ControlOrMeta+c");
    expect(await ada.clipboard()).toContain("2D$.D$.F!");
    await ada.press("Shift+S");
    await ada.page.getByRole("dialog").getByRole("button", { name: "Keep" }).dblclick();
    await expect(ada.notices).toContainText("new stamp");
    expect(await ada.stored()).toContain("2D$.D$.F!");
  });
});
