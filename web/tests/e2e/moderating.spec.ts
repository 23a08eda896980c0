import { expect } from "@playwright/test";
import { expectAccessible } from "./support/axe";
import { Cable } from "./support/cable";
import { path, test } from "./support/fixtures";
import type { Player } from "./support/player";
import type { World } from "./support/server";

/** Ada, the host, opens the measures for Ben, who came while she had the list open. */
async function confront(
  world: World,
  ada: Player,
  ben: Player,
  link = world.linkFor("editor"),
): Promise<void> {
  await ada.join(world.linkFor("host"));
  await ada.drag(path("30,20"));
  await ada.button("Who is here").click();
  await ada.button("Moderate").click();
  await ben.join(link);
  await ben.rename("Ben");
  await ada.page.getByRole("dialog").getByRole("button", { name: /^Ben/ }).click();
}

async function confirm({ page }: Player, name: string): Promise<void> {
  await page.getByRole("button", { name, exact: true }).click();
  await page.getByRole("dialog", { name }).getByRole("button", { name }).click();
}

test("demoting, promoting and muting take hold at once, and last", async ({ world, ada, ben }) => {
  await confront(world, ada, ben);
  await expectAccessible(ada, "people");
  await ada.button("Make view-only").click();
  await expect(ben.notices).toContainText("You can only watch now");
  await expect(ben.button("Clear the world")).toBeDisabled();
  await ben.page.reload();
  await expect(ben.notices).toContainText("View only");

  await ada.button("Let them paint").click();
  await ben.notices.getByText("You can paint now").waitFor();
  await ben.press("5");
  await ben.drag(path("5,5"));
  await expect.poll(() => world.population("brick")).toBeGreaterThan(0);

  await ben.press("Shift+C");
  const field = ben.page.getByRole("textbox", { name: "Message" });
  await ada.button("Mute").click();
  await expect(field).toHaveAttribute("placeholder", "A host has muted you.");
  await ada.button("Unmute").click();
  await expect(field).toBeEditable();
});

test("a vandal is kicked, banned, reverted and forgiven", async ({ world, ada, ben }) => {
  await confront(world, ada, ben);
  const before = await world.cells();
  await ben.drag(path("2,2 40,20"));
  await ben.say("Rude words");
  await expect(ada.button("Chat, 1 unread")).toBeAttached();

  await ada.button("Kick").click();
  await expect(ben.page.getByRole("heading", { name: "You were sent out" })).toBeVisible();
  await expectAccessible(ben, "kicked");
  await ben.button("Join again").click();
  await ben.isLive();

  await confirm(ada, "Ban");
  await expect(
    ben.page.getByRole("heading", { name: "You are banned from this world" }),
  ).toBeVisible();
  await ben.page.reload();
  await expect(
    ben.page.getByRole("heading", { name: "You are banned from this world" }),
  ).toBeVisible();
  await expect(ada.page.getByText("Rude words")).toHaveCount(0);
  await ada.button("Make it View only").click();
  await expect.poll(() => world.status()).toMatchObject({ access: "watch" });

  expect(await world.cells()).not.toEqual(before);
  await confirm(ada, "Revert their edits");
  await expect.poll(() => world.cells()).toEqual(before);

  await ada.button("Lift the ban").click();
  await expect(ada.button("Lift the ban")).toBeHidden();
  await ben.page.reload();
  await ben.isLive();
});

test("a network ban keeps out one address, and not its neighbour", async ({
  server,
  world,
  ada,
  ben,
}) => {
  test.skip(process.platform !== "linux", "Elsewhere, loopback has one address.");
  const port = Number(new URL(server.url).port);
  const [home, cafe] = ["127.0.0.2", "127.0.0.3"].map((address) => new Cable(port, 0, address));
  const banned = ben.page.getByRole("heading", { name: "banned from this world" });
  /** With nothing in his storage, only his address tells who he is. */
  const comesAsAStranger = async (from: Cable) => {
    await ben.page.evaluate(() => localStorage.clear());
    await ben.page.goto(from.route(world.url));
  };
  const paintsOverHttp = async (from: Cable) => {
    const paint = { type: "paint", species: 4, size: 1, points: path("5,5") };
    return (
      await ben.page.request.post(from.route(`${world.api}/intents`), { data: paint })
    ).status();
  };
  await Promise.all([home.plugIn(), cafe.plugIn()]);
  try {
    await confront(world, ada, ben, home.route(world.url));
    await confirm(ada, "Ban");
    await expect(banned).toBeVisible();
    await comesAsAStranger(home);
    await ben.isLive();

    await confirm(ada, "Ban their network");
    await expect(ada.button("banned with their network")).toBeVisible();
    await expect(banned).toBeVisible();
    await comesAsAStranger(home);
    await expect(banned).toBeVisible();
    expect(await paintsOverHttp(home)).toBe(403);
    expect(await world.population("brick")).toBe(0);

    await comesAsAStranger(cafe);
    await ben.isLive();
    expect(await paintsOverHttp(cafe)).toBe(200);
    expect(await world.population("brick")).toBe(1);

    await ada.button("Lift the ban").click();
    await expect(ada.button("Lift the ban")).toBeHidden();
    await ben.join(home.route(world.url));
  } finally {
    for (const cable of [home, cafe]) cable.unplug();
  }
});

test("where a revert cannot reach, a snapshot does", async ({ world, ada, ben }) => {
  await world.paste("2o$2o!", [30, 5]);
  const before = await world.picture();
  await ada.join(world.linkFor("host"));
  await ben.join(world.url);
  await ben.rename("Ben");
  await ben.press("5");
  await ben.drag(path("2,2 12,20"));
  await ben.hasSaved();
  const vandalised = await world.picture();
  // A restore copies his cells, which puts them beyond a revert.
  await world.submit({ type: "step", generations: 2 });
  await world.submit({ type: "restore", generation: 1 });

  await ada.button("Who is here").click();
  await ada.button("Moderate").click();
  await ada.page.getByRole("dialog").getByRole("button", { name: /^Ben/ }).click();
  await ada.button("Revert their edits").click();
  const offer = ada.page.getByRole("dialog", { name: "cannot reach" });
  await expect(offer.locator("canvas")).toHaveAttribute("width");
  await ada.button("Restore this snapshot").click();
  await expect.poll(() => world.picture()).toBe(before);
  await ada.notices.getByRole("button", { name: "Undo" }).click();
  await expect.poll(() => world.picture()).toBe(vandalised);

  await ada.openMenu("Saves");
  await ada.page.getByRole("radio", { name: "Snapshots" }).check();
  const snapshots = ada.page.getByRole("list", { name: "The last hour" }).getByRole("listitem");
  await snapshots.filter({ hasText: "Before Ben" }).getByRole("button").click();
  await expect.poll(() => world.picture()).toBe(before);
});
