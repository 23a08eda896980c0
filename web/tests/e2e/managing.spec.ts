import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { LAN_HOST } from "./support/chromium";
import { populate, test } from "./support/fixtures";

test.use({ webGl: true });

test("a resize keeps its anchor, and everyone sees it", async ({ world, ada, ben }) => {
  await populate(world);
  const before = await world.cells();
  await Promise.all([ada.join(world.url), ben.join(world.url)]);
  await ada.openMenu("Size");
  await ada.page.getByLabel("Width").fill("30");
  // What has not been typed follows somebody else's resize.
  await world.submit({ type: "resize", width: 48, height: 40, anchor: "top" });
  await expect(ada.page.getByLabel("Height")).toHaveValue("40");
  await world.submit({ type: "undo" });
  await expect(ada.page.getByLabel("Height")).toHaveValue("24");
  await ada.page.getByLabel("Height").fill("26");
  await ada.page.getByLabel("bottom right").check();
  await expect(ada.page.getByText("cut off; Undo")).toBeVisible();
  await ada.button("Resize for everyone").click();

  await expect(ben.outline).toHaveAccessibleName("The world, 30 by 26 cells");
  const blank = ".".repeat(30);
  expect(await world.cells()).toEqual([blank, blank, ...before.map((row) => row.slice(-30))]);
  await Promise.all([ada.matches(world), ben.matches(world)]);
});

test("the host changes the settings, then deletes the world", async ({ world, ada, ben }) => {
  await Promise.all([ada.join(`${world.url}#key=${world.keys.host}`), ben.join(world.url)]);
  await ben.openMenu("World");
  await expect(ben.button("Duplicate")).toBeVisible();
  await expect(ben.button("Delete this world")).toBeHidden();
  await ada.openMenu("World");
  await ada.page.getByLabel("World name").fill("Lagoon");
  await ada.press("Enter");
  for (const choice of ["Wrapping", "Keep running"]) await ada.page.getByLabel(choice).check();
  const changed = { name: "Lagoon", edges: "wrap", keep_running: true };
  await expect.poll(() => world.status()).toMatchObject(changed);
  await expect(ben.page.getByLabel("World name")).toHaveValue("Lagoon");
  await world.submit({ type: "configure", name: "Atoll" });
  await expect(ada.page.getByLabel("World name")).toHaveValue("Atoll");
  await ada.page.getByLabel("World name").fill("\u3164");
  await ada.press("Enter");
  await expect(ada.page.getByRole("alert")).toContainText("others can see");

  await ada.button("Delete this world").click();
  await ada.button("Delete for good").click();
  await expect(ben.page.getByRole("heading")).toHaveText("This world was deleted");
  await expect(ada.button("New world")).toBeVisible();
  await expect(world.status()).rejects.toThrow("not_found");
});

test("a save is made, renamed, loaded, forked and deleted", async ({ server, ada, ben }) => {
  const world = await server.createWorld({ access: "private" });
  const link = `${world.url}#key=${world.keys.editor}`;
  await populate(world);
  const saved = await world.cells();
  await Promise.all([ada.join(link), ben.join(link)]);
  await ada.openMenu("Saves");
  await ada.page.getByLabel("Save the world").fill("Stripes");
  await ada.press("Enter");
  await ada.button("Rename").click();
  await ada.page.getByLabel("New name").fill("<i>Weave</i>");
  await ada.press("Enter");

  await world.submit({ type: "clear" });
  await ben.openMenu("Saves");
  const item = ben.page.getByRole("list", { name: "Saves" }).getByRole("listitem");
  await expect(item.getByRole("heading")).toHaveText("<i>Weave</i>");
  await expect(item.locator("canvas")).toHaveAttribute("width");
  await expect(item.getByRole("button")).toHaveText([/Load/, /Fork/]);
  await ben.button("Load").click();
  await expect.poll(() => world.cells()).toEqual(saved);

  await world.submit({ type: "clear" });
  await ben.openMenu("Saves");
  await ben.button("Fork").click();
  await ben.arrivesInAnother(world, server);
  await expect.poll(() => ben.sees()).toEqual(saved);

  await ada.button("Delete").click();
  await ada.button("Delete for good").click();
  await expect(ada.page.getByText("No saves yet")).toBeVisible();
});

test("a world is downloaded on plain http, uploaded and duplicated", async ({ server, ada }) => {
  const world = await server.createWorld({ name: "池 “Pönd”", access: "private" });
  await populate(world);
  await ada.join(`${world.url.replace("127.0.0.1", LAN_HOST)}#key=${world.keys.viewer}`);
  await ada.openMenu("World");
  const [download] = await Promise.all([
    ada.page.waitForEvent("download"),
    ada.button("Download").click(),
  ]);
  expect(download.suggestedFilename()).toBe("池 “Pönd”.lifepool");
  await ada.button("Export a pattern").click();
  await ada.page.getByLabel("Keep the border for Golly").check();
  const [rle] = await Promise.all([
    ada.page.waitForEvent("download"),
    ada.button("Download").click(),
  ]);
  expect(rle.suggestedFilename()).toBe("池 “Pönd”.rle");
  expect(readFileSync(await rle.path(), "utf8")).toContain(":P48,24");

  await ada.page.goto(server.url);
  await ada.pick("Upload a world", {
    name: "notes.txt",
    mimeType: "",
    buffer: Buffer.from("Hello"),
  });
  await expect(ada.page.getByRole("alert")).toHaveText(/^notes\.txt: .+\.$/);
  await expect(ada.page.getByRole("alert")).toBeInViewport();
  await ada.drop("My glider.rle", Buffer.from("x = 3, y = 3\nbo$2bo$3o!"));
  const ofPattern = await ada.arrivesInAnother(world, server);
  expect(await ofPattern.status()).toMatchObject({ name: "My glider", unlisted: true });
  await ada.page.goto(server.url);
  await ada.pick("Upload a world", await download.path());
  const uploaded = await ada.arrivesInAnother(world, server);
  await ada.openMenu("World");
  await ada.button("Duplicate").click();
  await ada.arrivesInAnother(uploaded, server);
  await ada.matches(world);
});

test("the lobby remembers private worlds, until forgotten or gone", async ({ server, ada }) => {
  const kept = await server.createWorld({ name: "Hideout", access: "private" });
  const toDelete = await server.createWorld({ name: "Sandcastle", access: "private" });
  for (const { url, keys } of [kept, toDelete]) await ada.join(`${url}#key=${keys.editor}`);
  await ada.page.goto(server.url);
  const yours = ada.page.getByRole("region", { name: "Your worlds" });
  await expect(yours.getByRole("link")).toHaveText([/Sandcastle/, /Hideout.*private/]);
  await yours.scrollIntoViewIfNeeded();
  await expect(yours.locator("canvas").first()).toHaveAttribute("width");

  await toDelete.delete();
  await yours.getByRole("link", { name: "Hideout" }).click();
  await ada.isLive();
  await ada.page.goBack();
  await ada.button("Forget Hideout").click();
  await ada.button("Forget it").click();
  await expect(yours).toHaveCount(0);
  await ada.page.goto(kept.url);
  await expect(ada.page.getByRole("heading")).toHaveText("This world is private");
});

test("a pasted agar gets a world of its own size and edges", async ({ server, world, ada }) => {
  await ada.join(world.url);
  await ada.press("q");
  await ada.button("Paste text").click();
  await ada.page.keyboard.insertText("#CXRLE Pos=-6,-4\nx = 3, y = 2, rule = B3/S23:T12,10\n3o$o!");
  await ada.button("Use this pattern").click();
  await ada.button("Open it in a new world").click();
  const agar = await ada.arrivesInAnother(world, server);
  expect(await agar.status()).toMatchObject({ width: 12, height: 10, edges: "wrap" });
  expect(await agar.picture()).toBe("0,1 AAA/A..");
});
