import { expect } from "@playwright/test";
import { MAX_UNSAVED } from "../../src/protocol/generated";
import { path, populate, test } from "./support/fixtures";
import { HEIGHT, pictureOf, WIDTH } from "./support/server";

test("a draft outlasts Escape and a reload, and its cells can be selected", async ({
  world,
  ada,
}) => {
  const shows = (picture: string) =>
    expect.poll(async () => pictureOf(await ada.sees({ ghosts: true }))).toBe(picture);
  await ada.join(world.url);
  await ada.press("5", "[", "[");
  for (const stroke of ["10,10 12,10", "30,20"]) await ada.drag(path(stroke));
  await ada.press("ControlOrMeta+z", "d", "ControlOrMeta+y");
  await expect(ada.notices).toContainText("The draft has nothing to redo");
  await ada.drag(path("10,11"));
  await ada.press("Escape", "Escape", "ControlOrMeta+z");
  await ada.hasSaved();
  await ada.page.reload();
  await ada.isLive();
  await shows("10,10 DDD/D..");

  await ada.press("s");
  await ada.drag(path("9,11 13,12"));
  await ada.drag(path("10,11 11,11"));
  await ada.drag(path("11,11 12,11"));
  await shows("10,10 DDD/..D");
  await ada.press("v");
  await expect(ada.notices).not.toContainText("Land it Enter");
  await ada.press("Escape");
  await expect(ada.notices).toContainText("Land it Enter");
  expect(await world.picture()).toBe("10,10 DDD");
  await ada.press("Enter");
  await expect.poll(() => world.picture()).toBe("10,10 DDD/..D");
});

test("what waits or floats stays over its cells when somebody resizes", async ({
  world,
  ada,
  cable,
}) => {
  await world.paste("x = 1, y = 1, rule = classic\nF!", [10, 10]);
  await ada.join(cable.route(world.url));
  await ada.press("5", "[", "[");
  cable.stall();
  await ada.drag(path("11,10 12,10"));
  await ada.press("d");
  await ada.drag(path("10,11"));
  await ada.press("s");
  await ada.drag(path("12,9 13,10"));

  await world.submit({ type: "resize", width: WIDTH + 8, height: HEIGHT + 4, anchor: "center" });
  await expect.poll(async () => pictureOf(await ada.sees())).toBe("14,12 FDD");
  cable.mend();
  await ada.press("Delete", "Enter");
  await expect.poll(() => world.picture()).toBe("14,12 FD/D.");
});

test("a full outbox says so, takes no more paint, and loses none", async ({
  world,
  ada,
  cable,
}) => {
  await ada.join(cable.route(world.url));
  await ada.press("5", "[", "[", "ArrowRight");
  cable.cut();
  // Far quicker than a thousand real presses.
  await ada.page.evaluate((count) => {
    for (let dab = 0; dab < count; dab++) dispatchEvent(new KeyboardEvent("keydown", { key: "x" }));
  }, MAX_UNSAVED - 1);
  await ada.drag(path("0,20 9,20"));
  await expect(ada.notices).toContainText("Painting is off");
  await expect(ada.button("Brushes")).toBeDisabled();

  cable.mend();
  await ada.hasSaved();
  expect(await world.population("brick")).toBe(11);
  await expect(ada.button("Brushes")).toBeEnabled();
});

test("the second click of a double click lands nowhere", async ({ world, ada }) => {
  await populate(world);
  const before = await world.cells();
  await ada.join(world.linkFor("host"));
  await ada.button("Clear the world").click();
  await ada.notices.getByRole("button", { name: "Undo" }).dblclick({ delay: 50 });
  await ada.button("Step one generation").dblclick();
  await expect.poll(() => world.status()).toMatchObject({ generation: 4 });
  expect(await world.cells(2)).toEqual(before);

  await ada.openMenu("Saves");
  await ada.page.getByRole("button", { name: "Save", exact: true }).dblclick();
  await ada.hasSaved();
  await expect(ada.page.getByRole("dialog").getByRole("listitem")).toHaveCount(1);
  await ada.press("Escape");

  await ada.button("Who is here").dblclick();
  await ada.button("Moderate").dblclick({ delay: 50 });
  await expect(ada.page.getByRole("dialog")).toBeVisible();
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true });

  test("a chat bubble covers no button, and a tap on it opens the chat", async ({ world, ada }) => {
    await ada.join(world.url);
    await world.submit({ type: "say", text: "Look at all of this! ".repeat(8).trim() });
    const bubble = ada.button("Look at all of this!");
    await expect(bubble).toBeVisible();
    const options = ada.page.getByRole("region", { name: "Options" });
    const [box, topmostBar] = [await bubble.boundingBox(), await options.boundingBox()];
    expect(box && box.y + box.height).toBeLessThan(topmostBar?.y ?? 0);
    await bubble.tap();
    await expect(ada.page.getByRole("log", { name: "Messages" })).toBeVisible();
  });
});
