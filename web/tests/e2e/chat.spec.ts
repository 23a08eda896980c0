import { expect } from "@playwright/test";
import { expectAccessible } from "./support/axe";
import { path, populate, test } from "./support/fixtures";

test("chat is text, counts what is unread, and is there later", async ({ world, ada, ben }) => {
  await populate(world);
  const cells = await world.cells();
  await Promise.all([ada.join(world.linkFor("host")), ben.join(world.linkFor("viewer"))]);
  const markup = '<img src=x onerror="alert(1)"> <b>hi</b>';
  await ada.rename("<i>Ada</i>");
  await ada.say(markup);
  await expect(ben.page.getByText(markup)).toBeVisible();
  await ben.button("Chat, 1 unread").click();
  const log = ben.page.getByRole("log");
  await expect(log).toHaveText(`host <i>Ada</i> ${markup}`);
  await expect(log.locator("img, b, i")).toHaveCount(0);

  await ben.page.keyboard.type("Viewers talk too\n");
  await expect(ada.page.getByRole("log")).toContainText("Viewers talk too");
  await ben.hasSaved();
  await expectAccessible(ada, "chat");
  await ada.press("Escape");
  await expect(ada.page.getByRole("log")).toBeHidden();

  await ben.page.reload();
  await ben.isLive();
  await ben.page.getByRole("button", { name: "Chat", exact: true }).click();
  await expect(log).toContainText("Viewers talk too");
  expect(await world.cells()).toEqual(cells);
});

test("a ping shows in another page, and its line leads there", async ({ world, ada, ben }) => {
  await Promise.all([ada.join(world.url), ben.join(world.url)]);
  await ada.rename("Ada");
  const ping = ben.page.locator(".ping").last();
  const isAt = async (cell: string) => {
    const [x, y] = (await ben.layout()).middleOf(path(cell)[0]);
    const box = await ping.boundingBox();
    return box && Math.hypot(box.x + box.width / 2 - x, box.y + box.height / 2 - y) < 2;
  };
  await ada.pointAt([10, 12]);
  await ada.press("Shift+L");
  await expect(ping).toHaveText("Ada");
  expect(await isAt("10,12")).toBe(true);

  await ben.press("+", "+", "+", "+");
  await ada.page.keyboard.down("Alt");
  await ada.drag(path("1,1"));
  await ada.page.keyboard.up("Alt");
  await expect(ping).toHaveClass(/offscreen/);
  await ben.press("Shift+C");
  await ben.button("Look at 1, 1").click();
  await expect.poll(() => isAt("1,1")).toBe(true);
  expect(await world.picture()).toBe("nothing");
});

test("a line that is refused comes back to the field", async ({ serve, ada }) => {
  const world = await (await serve("--chat-per-minute", "1")).createWorld();
  await ada.join(world.url);
  await ada.press("Shift+C");
  await expect(async () => {
    await ada.page.keyboard.type("Hi\n");
    await expect(ada.notices.locator(".warning")).toBeVisible({ timeout: 200 });
  }).toPass();
  await expect(ada.page.getByRole("textbox", { name: "Message" })).toHaveValue("Hi");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true });

  test("a button makes the next tap a ping", async ({ world, ada }) => {
    await ada.join(world.url);
    await ada.button("Chat").tap();
    await ada.button("Look here").tap();
    await ada.page.touchscreen.tap(...(await ada.layout()).middleOf([20, 22]));
    await expect(ada.button("Look at 20, 22")).toBeVisible();
    expect(await world.picture()).toBe("nothing");
  });
});
