// No browser on Linux has a phone's keyboard. These tests take away the room that one would.

import { expect, type Locator, type Page } from "@playwright/test";
import { test } from "./support/fixtures";

test.use({ hasTouch: true, isMobile: true });

const PHONES = [
  { width: 360, height: 640, aboveKeyboard: 320 },
  { width: 844, height: 390, aboveKeyboard: 156 },
];

type Phone = (typeof PHONES)[number];

const KEYBOARDS = {
  /** As in Safari and Chrome. Only zooming shrinks the visual viewport and leaves the layout. */
  async overThePage(page: Page, { height }: Phone, visibleHeight: number) {
    const session = await page.context().newCDPSession(page);
    await session.send("Emulation.setPageScaleFactor", { pageScaleFactor: height / visibleHeight });
  },
  /** As in the web view of another app. */
  async besideThePage(page: Page, { width }: Phone, height: number) {
    await page.setViewportSize({ width, height });
  },
};

/** Whether all of it is in the visual viewport, and neither scrolled away nor covered. */
function isInSight(locator: Locator): Promise<boolean> {
  return locator.evaluate((element) => {
    const { offsetLeft, offsetTop, width, height } = visualViewport as VisualViewport;
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const isInside =
      left >= offsetLeft &&
      right <= offsetLeft + width &&
      top >= offsetTop &&
      bottom <= offsetTop + height;
    const isOnTop = (y: number) =>
      element.contains(document.elementFromPoint((left + right) / 2, y));
    return isInside && isOnTop(top + 2) && isOnTop(bottom - 2);
  });
}

test("the chat's field and last message stay above a phone's keyboard", async ({ serve, ada }) => {
  const world = await (await serve("--exempt", "127.0.0.1/32")).createWorld();
  const { page } = ada;
  const field = page.getByRole("textbox", { name: "Message" });
  const last = page.getByRole("log").locator(".chat-line").last();
  const areInSight = async () => [await isInSight(field), await isInSight(last)];
  for (let line = 1; line <= 20; line++) await world.submit({ type: "say", text: `Line ${line}` });
  await ada.join(world.url);

  for (const phone of PHONES) {
    for (const [name, leaveVisible] of Object.entries(KEYBOARDS)) {
      await test.step(`${name}, ${phone.width}×${phone.height}`, async () => {
        await page.setViewportSize({ width: phone.width, height: phone.height });
        await ada.button("Chat").tap();
        await field.tap();
        const usual = await page.getByRole("region", { name: "Chat" }).boundingBox();

        await leaveVisible(page, phone, phone.aboveKeyboard);
        const visibleHeight = () => page.evaluate(() => visualViewport?.height);
        await expect.poll(visibleHeight).toBeCloseTo(phone.aboveKeyboard, 0);
        await expect.poll(areInSight).toEqual([true, true]);
        await page.keyboard.type(`Hi ${phone.width}${name[0]}\n`);
        await expect(last).toContainText(`Hi ${phone.width}${name[0]}`);
        await expect.poll(areInSight).toEqual([true, true]);

        await leaveVisible(page, phone, phone.height);
        await expect
          .poll(() => page.getByRole("region", { name: "Chat" }).boundingBox())
          .toEqual(usual);
        await ada.button("Close the chat").tap();
      });
    }
  }
});
