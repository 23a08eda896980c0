import { expect } from "@playwright/test";
import { decode } from "fast-png";
import type { Point } from "../../src/protocol/geometry";
import { chromium } from "./support/chromium";
import { test } from "./support/fixtures";
import { findProgram } from "./support/programs";
import { LOGIN, Proxies } from "./support/proxies";
import { ADMIN_KEY } from "./support/server";

test.use({ webGl: true, materials: true });

test("a host makes a stream's overlay, whose empty cells are transparent", async ({
  world,
  ada,
  browserName,
}) => {
  test.skip(browserName !== "chromium", "OBS runs Chromium, and its screenshots keep transparency");
  const { page } = ada;
  await world.paste("2o$2o!", [23, 11]);
  await ada.join(world.linkFor("host"));
  await ada.press("+", "+");
  await ada.openShare();
  await page.getByText("Show it in a stream").click();
  for (const name of ["Only the part", "Transparent", "Count generations", "badge"])
    await page.getByRole("checkbox", { name }).click();
  const address = await page.getByLabel("Overlay address").inputValue();
  expect(address).toMatch(/#at=\d+,\d+&zoom=1\.\d+&transparent=1&counter=1&badge=0$/);

  const opacities = async () => {
    const { middleOf } = await ada.layout();
    const { data, width, channels } = decode(await page.screenshot({ omitBackground: true }));
    const opacityAt = (cell: Point) => {
      const [x, y] = middleOf(cell).map(Math.floor);
      return channels === 4 ? data[(y * width + x) * 4 + 3] : 255;
    };
    return { cell: opacityAt([23, 11]), beside: opacityAt([22, 11]), far: opacityAt([15, 15]) };
  };
  await ada.join(address);
  await expect(page.getByRole("main")).toHaveText("Generation 0 Population 4");
  await expect.poll(opacities).toEqual({ cell: 255, beside: 0, far: 0 });
  expect((await ada.layout()).box.width).toBeGreaterThan(1200);

  await ada.hasNoWebGl();
  await page.goto(`${address}&gen=soon`);
  await page.reload();
  await expect(ada.notices).toContainText("“gen” in the address must be a whole number");
  await page.goto(address);
  await world.submit({ type: "step", generations: 1 });
  await expect(page.getByRole("main")).toHaveText("Generation 1 Population 4");
  await expect.poll(opacities).toEqual({ cell: 255, beside: 0, far: 0 });
});

test("a link from the desktop app signs in as its player, and opens what it names", async ({
  world,
  ada,
}) => {
  const { page } = ada;
  const link = (player: string, open: string) =>
    `${world.linkFor("host")}&player=${player}&name=Ada%20L&open=${open}`;
  const stored = (name: string) => page.evaluate((name) => localStorage[`lifepool/${name}`], name);
  const author = `player/${world.url.split("/").at(-1)}`;
  await ada.join(link("first", "class"));
  await expect(page.getByRole("dialog", { name: "Set as an assignment" })).toBeVisible();
  expect(page.url()).toBe(world.url);
  expect([await stored(author), await stored("name")]).toEqual(['"first"', '"Ada L"']);
  expect(await stored("player")).not.toBe('"first"');

  await page.goto(link("second", "challenge"));
  await ada.button("Stay who I am").click();
  await expect(ada.button("Mark a zone")).toBeVisible();
  expect(await stored(author)).toBe('"first"');
  await page.goto(link("second", "rules"));
  await ada.button("Switch to the app’s player").click();
  await expect(ada.button("Add a species")).toBeVisible();
  expect(await stored(author)).toBe('"second"');
});

test("Chromium would install the page, also from a world under a path", async ({
  server,
  world,
  browserName,
  playwright,
}) => {
  // The headless shell finds no fault with any page.
  const executablePath = findProgram("chromium", "chromium-browser", "google-chrome");
  test.skip(browserName !== "chromium" || !executablePath, "It takes the whole of Chromium");
  const proxies = new Proxies(new URL(server.url).host);
  // A private window installs nothing.
  const context = await playwright.chromium.launchPersistentContext("", {
    executablePath,
    args: [...chromium.args, "--ignore-certificate-errors"],
    httpCredentials: LOGIN,
  });
  try {
    const root = `${await proxies.nginx("path")}/life/`;
    const page = await context.newPage();
    const session = await context.newCDPSession(page);
    const faults = async () =>
      (await session.send("Page.getInstallabilityErrors")).installabilityErrors;
    expect(await faults()).not.toEqual([]);

    await expect(() => page.goto(world.url.replace(`${server.url}/`, root))).toPass();
    await page.getByRole("link", { name: "All worlds" }).click();
    await expect.poll(faults).toEqual([]);
    const { errors, manifest } = await session.send("Page.getAppManifest");
    expect(errors).toEqual([]);
    expect(manifest).toMatchObject({ startUrl: root, scope: root });
    const apple = await page.locator("link[rel=apple-touch-icon]").getAttribute("href");
    const icons = [apple, ...(manifest.icons ?? []).map(({ url }) => url)];
    const typeOf = async (url: string) => (await fetch(url)).headers.get("Content-Type");
    for (const url of icons) expect(await page.evaluate(typeOf, url ?? "")).toBe("image/png");
  } finally {
    await context.close();
    await proxies.stop();
  }
});

test("the lobby pages and searches its worlds, and opens a pattern file", async ({
  serve,
  ada,
}) => {
  const { page } = ada;
  const server = await serve();
  for (let number = 10; number < 40; number++)
    await server.createWorld({ name: `Pond ${number}`, width: 8, height: 8 });
  await page.goto(server.url);
  const cards = page
    .getByRole("region", { name: "Public worlds" })
    .getByRole("heading", { level: 3 });
  // The three starter worlds are on the first page too.
  await expect(cards).toHaveCount(21);
  await ada.button("Show more").click();
  await expect(cards).toHaveCount(30);
  await page.getByLabel("Search worlds").fill("pond 39");
  await expect(cards).toHaveText(["Pond 39"]);

  await ada.drop("loop.rle", Buffer.from("x = 3, y = 1, rule = Loops\n3o!"));
  await expect(page.getByRole("alert")).toContainText("needs Loops.rule");
  await ada.drop("glider.rle", Buffer.from("#N Flier\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!"));
  await ada.isLive();
  await expect(page.getByRole("img", { name: "The world, endless" })).toBeAttached();

  await page.goto(`${server.url}/admin#key=${ADMIN_KEY}`);
  const rows = page.getByRole("rowheader");
  await expect(rows).toHaveCount(24);
  await ada.button("Show more").click();
  await expect(rows).toHaveCount(34);
  await page.getByLabel("Search worlds").fill("flier");
  await expect(rows).toHaveText([/Flier.*endless/]);
});
