// The main jobs, in each browser's real window. `../e2e` goes into their details in Chromium.

import { expect } from "@playwright/test";
import { Key } from "selenium-webdriver";
import { LAN_HOST } from "../e2e/support/chromium";
import { path } from "../e2e/support/fixtures";
import { test } from "./support/fixtures";

const GLIDER = "#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";

test("a newcomer starts a world, paints, and invites a friend by QR code", async ({
  server,
  cable,
  host,
  guest,
}) => {
  await host.open(server.url);
  await host.click("Start my own world");
  const world = await host.arrives(server);
  await host.click("Pause");
  await host.control("Play");
  await world.submit({ type: "clear" });
  await host.reads("Drag to paint");
  await host.click("Skip the tips", "brick");
  await host.drag(path("20,30 40,30"));
  await expect.poll(() => world.population("brick")).toBeGreaterThan(0);
  const wall = await world.picture();
  await host.seesPicture(wall);

  await host.click("Share");
  const scanned = await host.scanScreen();
  expect(scanned).toBe(await host.sharedLink());
  await host.type(Key.ESCAPE);
  await guest.join(cable.route(scanned));
  await guest.click("Skip the tips");
  await guest.seesPicture(wall);

  await guest.click("water");
  await guest.drag(path("30,20"));
  await expect.poll(() => world.population("water")).toBeGreaterThan(0);
  const drop = await world.picture();
  await host.type("n");
  await expect.poll(() => world.picture()).not.toBe(drop);
  await host.seesPicture(await world.picture());
  await guest.pressControl("z");
  await host.seesPicture(wall);

  await guest.click("Chat");
  await guest.type(`Hello <b>there${Key.ENTER}`);
  await host.reads("Hello <b>there");
  await guest.click("Close the chat");

  cable.cut();
  await guest.reads("Reconnecting");
  await host.click("Undo");
  await guest.drag(path("30,20"));
  cable.mend();
  await expect.poll(() => world.population("water")).toBeGreaterThan(0);
  await expect.poll(() => world.population("brick")).toBe(0);
  await guest.seesPicture(await world.picture());
});

test("a pattern from the library is exported, and imported again", async ({ world, host }) => {
  await host.join(world.url);
  await host.click("Skip the tips", "More tools", "Library");
  await host.control("Blinker");
  await host.type(Key.ESCAPE);
  await host.click("Library");
  await (await host.find("[type=search]")).sendKeys("gosper gun");
  await host.reads(/Paste text\s+Guns\s+Gosper glider gun/);
  await host.click("Gosper glider gun");
  await host.control("Place");
  await host.drag(path("24,10"));
  await expect.poll(() => world.population("standard")).toBe(36);
  const gun = await world.picture();
  await host.seesPicture(gun);

  await host.type(Key.ESCAPE);
  await host.pressControl("a");
  await host.click("Export");
  const file = await host.download("Download", ".rle");
  await host.click("Clear the world");
  await host.seesPicture("nothing");
  await host.click("Library");
  await host.pick("Open a file", "gun.rle", file);
  await host.click("Place");
  await expect.poll(() => world.population("standard")).toBe(36);
  expect((await world.picture()).split(" ")[1]).toBe(gun.split(" ")[1]);
});

for (const [where, hostName] of [
  ["on a secure page", "127.0.0.1"],
  ["on plain http", LAN_HOST],
]) {
  test(`cells and the link go through the system's clipboard ${where}`, async ({ world, host }) => {
    const { display } = host;
    const isCopied = (text: string) => expect.poll(() => display.clipboard()).toBe(text);
    await host.join(world.url.replace("127.0.0.1", hostName));
    expect(await host.evaluate(() => "clipboard" in navigator)).toBe(hostName !== LAN_HOST);
    await host.click("Skip the tips", "More tools");

    await display.copy(GLIDER);
    await isCopied(GLIDER);
    await host.pressControl("v");
    await host.control("Place");
    await host.drag(path("11,11"));
    await host.seesPicture("10,10 .A./..A/AAA");

    await host.click("Share", "Copy link");
    await host.control("Copied");
    await isCopied(await host.sharedLink());
    await host.type(Key.ESCAPE);

    await host.click("Select");
    await host.drag(path("10,10 12,12"));
    await host.click("Copy");
    await isCopied(GLIDER);
    await host.drag(path("8,12 12,13"));
    await host.pressControl("c");
    await isCopied("#N Glider\nx = 5, y = 2, rule = B3/S23\n2b3o!\n");
    await host.drag(path("12,10 10,11"));
    await host.pressControl("x");
    await isCopied("#N Glider\nx = 3, y = 2, rule = B3/S23\nbo$2bo!\n");
    await expect.poll(() => world.picture()).toBe("10,12 AAA");
    await host.pressControl("v");
    await host.control("Place");
    await host.drag(path("11,15"));
    await expect.poll(() => world.picture()).toBe("10,12 AAA/.../.../.A./..A");
  });
}

test("a challenge is won, and a match is played to its end", async ({ server, host, guest }) => {
  const challenge = `
    title = "Leak"
    brief = "Keep the town dry."
    stars = [2, 1]
    speed = 60
    rules = "classic"
    cells = "x = 16, y = 8\\nE2.D$E2.D$E$E2.D$E2.D$E2.D$E2.D$E2.D!"
    zones.town = { x = 6, y = 0, width = 4, height = 8 }
    zones.yard = { x = 2, y = 0, width = 3, height = 8 }
    allow = [{ species = "brick", cells = 3, zone = "yard" }]
    goals = [{ species = "water", zone = "town", at_most = 0, until = 10 }]`;
  await host.open(`${server.url}/challenges`);
  await host.pick("Open a challenge file", "leak.toml", Buffer.from(challenge));
  await host.isLive();
  await host.control("Run");
  await host.drag(path("3,2"));
  await host.reads("2 left");
  await host.click("Run");
  await host.reads("Won with 1 cell!");

  await host.open(`${server.url}/match`);
  await host.click("1", "Play a friend");
  await guest.join(await host.sharedLink());
  // A block against a blinker: four cells against three.
  for (const [player, plan, cells] of [
    [host, "12,30 13,30 13,31 12,31", 4],
    [guest, "45,30 47,30", 3],
  ] as const) {
    await player.control("Ready");
    await player.drag(path(plan));
    await player.find(`[aria-label="Your plan, with ${cells} cells"]`);
    await player.click("Ready");
  }
  await host.reads("You win");
  await guest.reads(/wins\s*By 1 cell/);
});
