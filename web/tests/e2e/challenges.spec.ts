import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { expectAccessible } from "./support/axe";
import { path, test } from "./support/fixtures";
import type { Player } from "./support/player";

/** The town stays dry only if the gap at 3,3 is closed. */
const LEAK = `
title = "Leak"
brief = "Keep the town dry."
hints = ["Close the gap."]
stars = [2, 1]
speed = 60
rules = "classic"
cells = "x = 40, y = 8\\nE2.D$E2.D$E2.D$E$E2.D$E2.D$E2.D$E2.D!"
zones.yard = { x = 2, y = 0, width = 3, height = 8 }
zones.town = { x = 6, y = 0, width = 4, height = 8 }
allow = [{ species = "brick", cells = 3, zone = "yard" }]
goals = [{ species = "water", zone = "town", at_most = 0, until = 10 }]
`;

function panelOf({ page }: Player) {
  return page.getByRole("region", { name: "Challenge", exact: true });
}

function runButton(player: Player) {
  return panelOf(player).getByRole("button", { name: "Run" });
}

test.use({ newcomers: true, viewport: { width: 900, height: 620 } });

test("the campaign keeps stars and cells, and only three worlds", async ({ server, ada }) => {
  const { page } = ada;
  const cards = page.locator(".challenge-card");
  const open = async (card: number) => {
    await cards.nth(card).getByRole("button").click();
    await expect(runButton(ada)).toBeEnabled();
  };
  const leave = () => page.getByRole("link", { name: "All challenges" }).click();
  await page.goto(`${server.url}/challenges`);
  await ada.button("Start").click();
  await expect(runButton(ada)).toBeEnabled();
  const first = page.url().replace("/w/", "/api/worlds/");
  const unplaced = await panelOf(ada).getByRole("button", { name: "left" }).innerText();
  const [{ id }] = (await (await fetch(`${server.url}/api/challenges`)).json()).chapters[0]
    .challenges;
  const solution = await readFile(`../server/tests/solutions/${id}.rle`, "utf8");
  const figures = [{ type: "paste", pattern: solution, at: [0, 0] }];
  await page.request.post(`${first}/intents`, { data: { type: "draw", figures } });
  await page.request.post(`${first}/intents`, { data: { type: "speed", speed: 240 } });
  await ada.press("Space");
  await expect(panelOf(ada).getByRole("heading")).toHaveAccessibleName(/3 of 3 stars Won/);

  await ada.button("Next challenge").click();
  await expect(runButton(ada)).toBeEnabled();
  for (const card of [2, 3]) {
    await leave();
    await open(card);
  }
  expect((await fetch(first)).status).toBe(404);
  expect(await page.evaluate(() => localStorage["lifepool/worlds"])).toBe("[]");
  await leave();
  await expect(cards.first().getByRole("img", { name: "3 of 3 stars" })).toBeVisible();
  await expectAccessible(ada, "the campaign");
  await open(0);
  await expect(panelOf(ada).getByRole("button", { name: "left" })).not.toHaveText(unplaced, {
    useInnerText: true,
  });
});

test("a challenge is made, won together, shared and solved", async ({ server, ada, ben }) => {
  const world = await server.createWorld({ width: 16, height: 8, speed: 60 });
  await ada.join(world.linkFor("host"));
  await ada.button("Menu").click();
  await ada.button("Make a challenge").click();
  await ada.button("Mark a zone").click();
  await ada.drag(path("1,1 6,6"));
  await ada.page.getByLabel("Fewest cells").fill("4");
  await ada.page.getByLabel("Generation", { exact: true }).fill("3");
  await ada.page.getByLabel("What to do").fill("Make <b>four</b> cells last.");
  await ada.button("Try it").click();
  const made = await ada.arrivesInAnother(world, server);
  await expect(ada.button("Save as a file")).toBeDisabled();
  const edit = ada.page.getByRole("button", { name: "Edit", exact: true });
  await edit.click();
  await ada.page.getByLabel("Title").fill("Not lost");
  await ada.page.getByRole("button", { name: "Close", exact: true }).click();
  await edit.click();
  await expect(ada.page.getByLabel("Title")).toHaveValue("Not lost");
  await ada.page.getByRole("button", { name: "Close", exact: true }).click();

  await ben.join(made.url);
  await expect(panelOf(ben)).toContainText("Make <b>four</b> cells last.");
  await ada.drag(path("2,2 3,2"));
  await expect(ben.button("standard in yard: 8 left")).toBeVisible();
  await runButton(ben).click();
  await expect(panelOf(ada)).toContainText("In generation 3 there was no standard.");
  await ada.press("Escape", "Escape");
  await ben.drag(path("2,3"));
  await expect(ada.button("standard in yard: 7 left")).toBeVisible();
  await runButton(ada).click();
  await expect(panelOf(ben)).toContainText("Won with 3 cells!");
  expect(String(await ada.download("Save as a file"))).toContain("stars = [5, 3]");
  await ada.button("Share this challenge").click();
  await ada.page.getByRole("radio", { name: "In the gallery" }).check();
  await ada.page.getByRole("button", { name: "Publish", exact: true }).click();
  await expect(ada.page.getByRole("dialog")).toContainText("It is in the gallery now");

  await ben.page.goto(`${server.url}/gallery?show=challenges`);
  await ben.button("Play").click();
  await expect(ben.button("standard in yard: 10 left")).toBeVisible();
  await expect(ben.button("Watch the best")).toBeHidden();
  await ben.isLive();
  await ben.drag(path("2,2 3,2 3,3 2,3"));
  await runButton(ben).click();
  await expect(panelOf(ben)).toContainText("Use 3 cells for three stars.");
  await ben.button("Watch the best").click();
  await expect(panelOf(ben)).toContainText("It takes 3 cells.");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true });

  test("a file is opened, lost, and won by tapping a close-up", async ({ server, ada }) => {
    const tap = async () => ada.page.touchscreen.tap(...(await ada.layout()).middleOf([3, 3]));
    await ada.page.goto(`${server.url}/challenges`);
    const file = { name: "leak.toml", mimeType: "text/plain", buffer: Buffer.from(LEAK) };
    await ada.pick("Open a challenge file", file);
    await runButton(ada).tap();
    await expect(panelOf(ada)).toContainText("cells of water in town.");
    await expect(ada.page.locator('.zone[data-state="failed"]')).toHaveText("town");
    await expectAccessible(ada, "a lost run");

    await ada.button("Hint").tap();
    await expect(panelOf(ada).getByText("Close the gap.")).toBeVisible();
    await tap();
    await expect(ada.button("Whole world")).toBeVisible();
    expect((await ada.layout()).cell).toBeGreaterThan(24);
    await tap();
    await expect(ada.button("brick in yard: 2 left")).toBeVisible();
    await runButton(ada).tap();
    await expect(panelOf(ada)).toContainText("Won with 1 cell!");
    const [{ box }, panel] = [await ada.layout(), await panelOf(ada).boundingBox()];
    expect(box.x + box.width).toBeLessThanOrEqual(390);
    expect(box.y + box.height).toBeLessThanOrEqual(panel?.y ?? 0);
  });
});
