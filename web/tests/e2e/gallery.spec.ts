import { expect } from "@playwright/test";
import { expectAccessible } from "./support/axe";
import { test } from "./support/fixtures";
import type { Player } from "./support/player";
import { LOGIN, Proxies } from "./support/proxies";
import { ADMIN_KEY } from "./support/server";

const GLIDER = "bo$2bo$3o!";

function cardOf({ page }: Player, title: string) {
  return page.getByRole("listitem").filter({ has: page.getByRole("heading", { name: title }) });
}

/** With the dialog open. It ends on the creation's page. */
async function publish({ page }: Player, title: string): Promise<void> {
  await page.getByLabel("Title").fill(title);
  await page.getByRole("button", { name: "Publish", exact: true }).click();
  await page.getByRole("link", { name: "See it in the gallery" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(title);
}

test("a past moment is published, outlives its world, is remixed and is withdrawn", async ({
  server,
  ada,
  ben,
}) => {
  const title = "<b>Lone</b> glider";
  const world = await server.createWorld({ rules: "B37/S23" });
  await world.paste(GLIDER, [4, 4]);
  await world.submit({ type: "step", generations: 8 });
  await ada.join(world.linkFor("host"));
  await ada.press("P");
  await expect(ada.page.getByRole("region", { name: "Timeline" })).toContainText("Generation 7");
  await ada.press("Shift+O");
  await ada.page.getByRole("dialog").getByLabel("Your name").fill("Ada");
  await expectAccessible(ada, "publishing");
  await publish(ada, title);
  await expect(ada.page.getByRole("definition").last()).toHaveText("7");
  await world.delete();

  await ben.page.goto(`${server.url}/gallery?show=rules`);
  const card = cardOf(ben, title);
  await expect(card).toContainText("Own rules");
  await card.getByRole("button", { name: "Like" }).click();
  await expect(card.getByRole("button", { name: "Like", pressed: true })).toHaveText("1");
  await card.getByRole("button", { name: "Play" }).click();
  await ben.isLive();
  const copy = await ben.arrivesInAnother(world, server);
  expect(await copy.status()).toMatchObject({ name: title, unlisted: true, paused: false });
  await ben.openShare();
  await ben.button("Publish to the gallery").click();
  await expect(ben.page.getByRole("dialog")).toContainText(`A remix of ${title} by Ada`);
  await publish(ben, "Second flight");
  await copy.delete();

  await ada.page.reload();
  await expect(cardOf(ada, "Second flight")).toContainText(`remix of ${title}`);
  await expectAccessible(ada, "a creation");
  await ada.button("Withdraw").click();
  await ada.button("Withdraw it").click();
  await expect(ada.page.getByText("You have nothing in the gallery")).toBeVisible();
  await ada.page.goBack();
  await expect(ada.page.getByText("This creation is not in the gallery")).toBeVisible();
  await ben.page.reload();
  await expect(ben.page.getByText("A remix of a creation that is not in")).toBeVisible();
});

test("the admin approves, reads a report, removes, and turns the gallery off", async ({
  serve,
  ada,
  ben,
}) => {
  const server = await serve();
  const world = await server.createWorld();
  const review = ada.page.getByRole("region", { name: "Gallery" });
  const choose = async (mode: string, effect: string) => {
    await review.getByRole("radio", { name: mode }).click();
    await expect(review).toContainText(effect);
  };
  await ada.page.goto(`${server.url}/admin#key=${ADMIN_KEY}`);
  await choose("Approval", "once you approve it");

  await ben.join(world.linkFor("editor"));
  await ben.press("Shift+O");
  await publish(ben, "Patience");
  await expect(ben.page.getByText("Waiting for approval")).toBeVisible();
  await ben.page.goto(`${server.url}/gallery/commons`);
  await ben.button("Report").click();
  await ben.page.getByLabel("What is wrong with it?").fill("<i>Too</i> busy");
  await ben.button("Send the report").click();
  await ben.button("Done").click();

  await ada.page.reload();
  await expect(cardOf(ada, "The Commons")).toContainText("<i>Too</i> busy");
  await ada.button("Approve").click();
  await expect(cardOf(ada, "Patience")).toBeHidden();
  await ada.button("Remove").click();
  await ada.button("Remove it").click();
  await expect(review).toContainText("Nothing is reported or waiting");
  await ben.page.getByRole("link", { name: "Gallery", exact: true }).click();
  await expect(cardOf(ben, "Patience")).toBeVisible();
  await expect(cardOf(ben, "The Commons")).toBeHidden();

  await choose("Off", "Nobody browses or publishes");
  await ben.page.reload();
  await expect(ben.page.getByText("The gallery is closed")).toBeVisible();
});

test.describe("under a path", () => {
  test.use({ ignoreHTTPSErrors: true, httpCredentials: LOGIN });

  test("a visitor finds a scene by keyboard, and sees it come alive", async ({ server, ada }) => {
    const { page } = ada;
    const proxies = new Proxies(new URL(server.url).host);
    try {
      const root = `${await proxies.nginx("path")}/life`;
      await expect(() => page.goto(root)).toPass();
      await page.getByRole("link", { name: "See all" }).click();
      await page.getByRole("searchbox").fill("TIDAL lifepool");
      await expect(page).toHaveURL(`${root}/gallery?search=TIDAL+lifepool`);
      const card = cardOf(ada, "Tidal Sea");
      await expect(card).toContainText("Built in · by Lifepool");
      await expectAccessible(ada, "the gallery");

      const animation = card.locator("img");
      await card.hover();
      await expect(animation).toHaveJSProperty("naturalWidth", 192);
      await page.mouse.move(0, 0);
      await expect(animation).toHaveCount(0);
      await ada.press("Tab");
      await expect(animation).toHaveCount(1);
      await page.emulateMedia({ reducedMotion: "reduce" });
      await expect(animation).toHaveCount(0);

      await ada.press("Enter");
      await page.reload();
      await expect(page.getByLabel("Link to this creation")).toHaveValue(page.url());
      expect(page.url()).toContain(`${root}/gallery/`);
    } finally {
      await proxies.stop();
    }
  });
});
