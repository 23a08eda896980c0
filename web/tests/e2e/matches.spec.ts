import { expect } from "@playwright/test";
import type { Point } from "../../src/protocol/geometry";
import { expectAccessible } from "./support/axe";
import { path, test } from "./support/fixtures";
import type { Player } from "./support/player";

const panelOf = ({ page }: Player) => page.getByRole("region", { name: "Match" });
const ready = ({ page }: Player) => page.getByRole("button", { name: "Ready", exact: true });
const hasPlanned = ({ page }: Player, cells: number) =>
  expect(page.getByRole("img", { name: `Your plan, with ${cells} cells` })).toBeVisible();

async function startOneRound(player: Player, url: string, against: string): Promise<void> {
  await player.page.goto(url);
  await player.page.getByRole("link", { name: /^Match/ }).click();
  await player.page.getByRole("radio", { name: "1", exact: true }).check();
  await player.button(against).click();
  await player.isLive();
}

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, newcomers: true });

  test("a newcomer plants a seed, looks ahead, and plays the computer to the end", async ({
    server,
    ada,
  }) => {
    const tap = async (cell: Point) =>
      ada.page.touchscreen.tap(...(await ada.layout()).middleOf(cell));
    await startOneRound(ada, server.url, "Play the computer");
    await hasPlanned(ada, 0);
    await expect.poll(async () => (await ada.layout()).cell).toBeGreaterThanOrEqual(13);
    await expect(ada.page.getByRole("region", { name: "Tip" })).toBeHidden();
    await expect(ada.button("violet")).toBeHidden();

    await ready(ada).tap();
    await ada.button("Keep planning").tap();
    await tap([10, 22]);
    await expect(panelOf(ada)).toContainText("Lone cells die");
    await ada.button("Undo").tap();
    await ada.button("Sprout").tap();
    await tap([18, 32]);
    await hasPlanned(ada, 5);
    await expect(panelOf(ada)).toContainText("19 to spend");
    await expect(panelOf(ada)).toContainText("Press Ready when you like it.");
    await expect(ada.button("Place")).toBeHidden();
    await expectAccessible(ada, "planning");

    await ada.button("Look ahead").tap();
    await expect(ada.page.getByText(/Looking [1-9]\d* generations ahead/)).toBeVisible();
    await ready(ada).tap();
    await expect(panelOf(ada).getByRole("heading")).toHaveText(/win|draw/);
    await ada.button("Replay").tap();
    await expect(ada.notices).toContainText("This is the past");
    await ada.button("Pause").tap();
    await expectAccessible(ada, "the end");
  });
});

test("two friends plan in secret, return to their seats, and play again", async ({
  server,
  ada,
  ben,
}) => {
  await startOneRound(ada, server.url, "Play a friend");
  await ben.join(await ada.page.getByRole("textbox", { name: "Link" }).inputValue());
  await expect(ada.page.getByRole("dialog")).toBeHidden();
  await hasPlanned(ben, 0);
  await expect(ben.button("violet")).toHaveAttribute("aria-pressed", "true");

  // A block against a blinker: four cells against three.
  await ada.drag(path("12,30 13,30 13,31 12,31"));
  await hasPlanned(ada, 4);
  await ada.press("Escape", "Shift+D");
  await expect(panelOf(ben).getByText("ready", { exact: true })).toBeVisible();
  await hasPlanned(ada, 4);
  await hasPlanned(ben, 0);
  await ben.drag(path("45,30 47,30"));
  await hasPlanned(ben, 3);

  await ben.page.goto(`${server.url}/match`);
  const unfinished = ben.page.getByRole("link", { name: "Your move" });
  await expect(unfinished).toBeVisible();
  await expectAccessible(ben, "the page of matches");
  await unfinished.click();
  await hasPlanned(ben, 3);
  await ready(ben).click();
  await expect(panelOf(ada)).toContainText("You win");
  await expect(panelOf(ben)).toContainText(/wins\s*By 1 cell/);

  await ben.button("Rematch").click();
  await expect(panelOf(ada)).toContainText("wants a rematch");
  await ada.button("Rematch").click();
  await hasPlanned(ada, 0);
  await hasPlanned(ben, 0);
});
