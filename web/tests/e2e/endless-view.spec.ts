import { expect } from "@playwright/test";
import type { Point } from "../../src/protocol/geometry";
import { test } from "./support/fixtures";

test.use({ webGl: true });

const GLIDER = "x = 3, y = 3\nbo$2bo$3o!";
/** Its glider lies across the corner of four chunks. */
const FAR: Point = [-1_000_000_001, 999_999_999];

test("a player finds far cells, edits them, follows a glider and goes home", async ({
  server,
  ada,
}) => {
  const world = await server.createWorld({ edges: "endless" });
  await world.paste(GLIDER, FAR);
  await ada.join(world.url);
  const { page } = ada;
  const free = await page.locator(".free-area").boundingBox();
  if (!free) throw new Error("the world is not shown");
  const middle: Point = [free.x + free.width / 2, free.y + free.height / 2];
  const coordinates = page.locator(".coordinates");
  const isInTheMiddle = (x: number, y: number) =>
    expect(coordinates).toContainText(`x ${x}, y ${y}`);

  await ada.press("g");
  await page.mouse.move(...middle);
  await isInTheMiddle(FAR[0] + 1, FAR[1] + 1);

  await ada.press("Shift+D");
  await expect(page.getByText("Following Glider")).toBeVisible();
  await world.submit({ type: "step", generations: 4000 });
  await isInTheMiddle(FAR[0] + 1001, FAR[1] + 1001);

  await ada.press("ControlOrMeta+a");
  await expect(page.locator(".measures")).toContainText(
    `3 × 3 at ${FAR[0] + 1000}, ${FAR[1] + 1000}`,
  );
  await ada.press("Delete");
  await expect(page.getByText("The spaceship is gone")).toBeVisible();

  await ada.press("b");
  await page.mouse.click(...middle);
  const painted = { x: FAR[0] + 1001, y: FAR[1] + 1001, width: 1, height: 1 };
  await expect.poll(() => world.cells(undefined, painted)).toEqual(["A"]);

  await ada.button("Go home").click();
  await expect(ada.button("Go home")).toBeHidden();
  await page.mouse.move(middle[0] + 2, middle[1] + 2);
  await isInTheMiddle(24, 12);
});
