import { expect } from "@playwright/test";
import { expectAccessible } from "./support/axe";
import { populate, test } from "./support/fixtures";

test.use({ webGl: true });

const PAPER = [247, 245, 239];

test("the light theme covers the lobby, its pictures and the world", async ({
  server,
  world,
  ada,
}) => {
  await populate(world);
  await ada.join(world.url);
  await ada.say("Hello");
  await ada.page.goto(server.url);
  await ada.button("Light theme").click();
  const thumbnail = ada.page.locator(`a[href$="${new URL(world.url).pathname}"] canvas`).first();
  await thumbnail.scrollIntoViewIfNeeded();
  const corner = (canvas: HTMLCanvasElement) => [
    ...(canvas.getContext("2d")?.getImageData(10, 0, 1, 1).data ?? []),
  ];
  await expect.poll(() => thumbnail.evaluate(corner)).toEqual([...PAPER, 255]);
  await expectAccessible(ada, "lobby");

  await ada.join(world.url);
  await ada.matches(world);
  expect((await ada.cellColors())[0][10]).toEqual(PAPER);
  await ada.press("g", "Shift+C");
  await expect(ada.page.getByText("Hello").first()).toBeVisible();
  await expectAccessible(ada, "world");
});

for (const hasApi of [true, false]) {
  test(`full screen hides the controls, and Esc only leaves it (API: ${hasApi})`, async ({
    world,
    ada,
  }) => {
    if (!hasApi) {
      await ada.page.addInitScript(() => {
        Reflect.deleteProperty(Element.prototype, "requestFullscreen");
      });
    }
    const isNative = () => ada.page.evaluate(() => document.fullscreenElement !== null);
    await populate(world);
    const cells = await world.cells();
    await ada.join(world.url);
    const framed = await ada.layout();
    await ada.button("Full screen").click();
    await expect(ada.page.getByRole("button")).toHaveText([/Leave full screen/]);
    await expect.poll(async () => (await ada.layout()).cell).toBeGreaterThan(framed.cell);
    await expect.poll(isNative).toBe(hasApi);

    // A browser keeps the Esc that leaves its own full screen to itself.
    if (hasApi) await ada.page.evaluate(() => document.exitFullscreen());
    else await ada.press("Escape");
    await expect(ada.button("Menu")).toBeVisible();
    await ada.press("Escape");
    await expect(ada.notices).toContainText("wait two seconds");

    await ada.press("Shift+W");
    await ada.button("Leave full screen").click();
    await expect(ada.button("Menu")).toBeVisible();
    await expect.poll(isNative).toBe(false);
    expect(await world.cells()).toEqual(cells);
  });
}
