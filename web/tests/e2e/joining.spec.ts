import { expect } from "@playwright/test";
import { LAN_HOST } from "./support/chromium";
import { path, populate, test } from "./support/fixtures";
import { HEIGHT, WIDTH } from "./support/server";

test("the lobby shows living worlds and who is in them", async ({ serve, ada, ben }) => {
  const server = await serve();
  await ada.page.goto(server.url);
  const card = ada.page.locator('a[href="/w/tides"]');
  const picture = () =>
    card.locator("canvas").evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  await card.scrollIntoViewIfNeeded();
  await expect(card.locator("canvas")).toHaveAttribute("width", "192");
  const first = await picture();

  await ben.join(`${server.url}/w/tides`);
  await expect(card).toContainText("1 playing");
  await expect.poll(picture).not.toBe(first);

  await card.click();
  await expect(ben.button("Who is here: 2")).toBeVisible();
  await ada.page.goBack();
  await expect(ben.button("Who is here: 1")).toBeVisible();
});

test("a new world's maker is its host, and invites editors", async ({ server, ada, ben }) => {
  await ada.page.goto(server.url);
  await ada.button("New world").click();
  await ada.page.getByLabel("Name").fill("Rock pool");
  await ada.page.getByLabel("Width").fill("64");
  await ada.page.getByRole("combobox", { name: "Rules" }).selectOption("tides");
  for (const choice of ["Wrapping", "Private"]) await ada.page.getByLabel(choice).check();
  await ada.button("Create world").click();
  await expect(ada.outline).toHaveAccessibleName("The world, 64 by 108 cells");
  expect(ada.page.url()).not.toContain("key");

  await ada.page.reload();
  await ada.openShare();
  await expect(ada.page.getByText("this computer only")).toBeVisible();
  const link = await ada.page.getByRole("textbox", { name: "Link" }).inputValue();
  await ben.join(link);
  expect(ben.page.url()).not.toContain("key");
  await ben.button("Who is here").click();
  await expect(ben.page.getByRole("listitem")).toHaveText([/host$/, /you · editor$/]);

  const network = new URL(server.url.replace("127.0.0.1", LAN_HOST));
  await ada.page.getByLabel("Network address").fill(network.host);
  await ada.button("Use address").click();
  await expect(ada.page.getByRole("textbox", { name: "Link" })).toHaveValue(
    link.replace("127.0.0.1", LAN_HOST),
  );

  const [address, key] = link.split("#key=");
  const headers = { Authorization: `Bearer ${key}` };
  const status = await (await fetch(address.replace("/w/", "/api/worlds/"), { headers })).json();
  expect(status).toMatchObject({ name: "Rock pool", rules: "tides", edges: "wrap" });
});

test("it works on plain http at a LAN address, with no storage", async ({ world, ada }) => {
  await ada.page.addInitScript(() => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Blocked", "SecurityError");
      },
    });
  });
  const url = world.url.replace("127.0.0.1", LAN_HOST);
  await ada.join(url);
  expect(await ada.page.evaluate(() => isSecureContext)).toBe(false);
  await ada.drag(path("5,5 9,9"));
  await expect.poll(() => world.population("standard")).toBeGreaterThan(0);

  await ada.openShare();
  await ada.button("Copy link").click();
  await expect(ada.button("Copied")).toBeVisible();
  await expect(ada.page.getByText("this computer only")).toBeHidden();
  await ada.button("Close").click();
  await ada.page.evaluate(() => document.body.appendChild(document.createElement("input")).focus());
  await ada.press("ControlOrMeta+v");
  await expect(ada.page.locator("body > input")).toHaveValue(url);
});

test("a viewer watches, and can paint once given a key", async ({ server, ada }) => {
  const world = await server.createWorld({ access: "watch" });
  await populate(world);
  const before = await world.cells();
  await ada.join(world.url);
  await expect(ada.notices).toContainText("View only");
  await expect(ada.button("Clear the world")).toBeDisabled();
  await ada.press("Escape", "Space");
  await ada.drag(path("5,5 9,9"));
  await ada.press("f");
  await ada.matches(world);
  expect(await world.cells()).toEqual(before);

  await ada.page.goto(`${world.url}#key=${world.keys.editor}`);
  await expect(ada.button("Clear the world")).toBeEnabled();
  await ada.button("Clear the world").click();
  await expect.poll(() => world.population("void")).toBe(WIDTH * HEIGHT);
});

test("a missing world and a private one each say so", async ({ server, ada }) => {
  await ada.page.goto(`${server.url}/w/nowhere`);
  await expect(ada.page.getByRole("heading")).toHaveText("This link leads nowhere");

  const world = await server.createWorld({ access: "private" });
  await ada.page.goto(`${world.url}#key=outdated`);
  await expect(ada.page.getByRole("heading")).toHaveText("This world is private");
  await ada.page.getByRole("link", { name: "See all worlds" }).click();
  await expect(ada.button("New world")).toBeVisible();
});
