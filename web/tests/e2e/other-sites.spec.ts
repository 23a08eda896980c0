import { expect } from "@playwright/test";
import { expectAccessible } from "./support/axe";
import { test } from "./support/site";

test.use({ webGl: true });

test("an embed lives in another site, as nobody", async ({ server, publish, cable, ada }) => {
  const world = await server.createWorld({ access: "private" });
  await ada.join(cable.route(world.linkFor("host")));
  await ada.openShare();
  const snippet = await ada.page.getByLabel("Embed code").inputValue();
  const stored = await ada.stored();

  const sent: string[] = [];
  ada.page.on("websocket", (socket) =>
    socket.on("framesent", ({ payload }) => sent.push(payload.toString("latin1"))),
  );
  await ada.page.goto(publish(`${snippet}<p style="height: 3000px">`));
  const frame = ada.page.frameLocator("iframe");
  await expect(frame.getByRole("main")).toHaveAttribute("data-status", "live");
  await expect(frame.getByRole("button")).toHaveCount(0);
  expect(sent[0]).toContain("only_watch");
  expect(sent[0]).not.toMatch(new RegExp(`player|${world.keys.host}`));

  const picture = () => ada.page.locator("iframe").screenshot();
  const empty = await picture();
  await world.paste("bo$2bo$3o!", [5, 5]);
  await expect.poll(async () => empty.equals(await picture())).toBe(false);

  cable.cut();
  await expect(frame.getByRole("status")).toContainText("Reconnecting");
  cable.mend();
  await expect(frame.getByRole("main")).toHaveAttribute("data-status", "live");

  await ada.page.mouse.move(300, 200);
  await ada.page.mouse.wheel(0, 200);
  await expect.poll(() => ada.page.evaluate(() => scrollY)).toBeGreaterThan(0);

  // The host's key is in this browser, and is not used.
  await ada.page.goto(cable.route(world.embedUrl));
  await expect(ada.page.getByRole("heading")).toHaveText("This world is private");
  expect(await ada.stored()).toBe(stored);
  await ada.join(`${world.embedUrl}#key=${world.keys.viewer}`);
  await expectAccessible(ada, "embed");
});

test("another site can neither frame the editor, write nor connect", async ({
  world,
  publish,
  page,
}) => {
  const refusal = page.waitForEvent("console", (line) => line.text().includes("frame-ancestors"));
  await page.goto(publish(`<iframe src="${world.url}"></iframe>`));
  await refusal;

  const outcome = await page.evaluate(async (api) => {
    const body = JSON.stringify({ type: "pause", paused: false });
    await fetch(`${api}/intents`, { method: "POST", mode: "no-cors", body }).catch(() => {});
    const headers = { "Content-Type": "application/json" };
    await fetch(`${api}/intents`, { method: "POST", headers, body }).catch(() => {});
    const socket = new WebSocket(`${api.replace("http", "ws")}/ws`);
    return new Promise((resolve) => {
      socket.onopen = socket.onerror = ({ type }) => resolve(type);
    });
  }, world.api);
  expect(outcome).toBe("error");
  expect(await world.status()).toMatchObject({ paused: true, players: 0 });
});
