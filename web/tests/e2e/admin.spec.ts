import { expect } from "@playwright/test";
import { expectAccessible } from "./support/axe";
import { test } from "./support/fixtures";
import { ADMIN_KEY } from "./support/server";

test("the admin sees, enters and deletes a private world", async ({ serve, ada, ben }) => {
  const server = await serve();
  const world = await server.createWorld({ name: "<b>Hideout</b>", access: "private" });
  await ada.page.goto(`${server.url}/admin#key=${ADMIN_KEY}`);
  const row = ada.page.getByRole("row", { name: "<b>Hideout</b>" });
  await expect(row.getByRole("cell").first()).toHaveText("0");
  await expect(ada.page.getByRole("progressbar").first()).toBeVisible();
  expect(ada.page.url()).toBe(`${server.url}/admin`);
  await ben.join(world.linkFor("editor"));
  await ben.rename("Ben");
  await expect(row.getByRole("cell").first()).toHaveText("1");
  await expectAccessible(ada, "admin");

  await row.getByRole("button", { name: "People" }).click();
  await expect(ada.page.getByRole("dialog")).toContainText("Ben here · editor");
  await ada.press("Escape");

  await row.getByRole("link").click();
  const link = await ada.openShare();
  await ada.page.getByRole("radio", { name: "Host" }).check();
  await expect(link).toHaveValue(world.linkFor("host"));
  expect(await ada.stored()).not.toContain("lifepool/keys");

  await ada.page.goBack();
  await row.getByRole("button", { name: "Delete" }).click();
  await ada.button("Delete for good").click();
  await expect(row).toBeHidden();
  await expect(ben.page.getByRole("heading", { name: "This world was deleted" })).toBeVisible();

  await ada.button("Sign out").click();
  await expect(ada.page.getByLabel("Admin key")).toBeVisible();
  expect(await ada.stored()).not.toContain(ADMIN_KEY);
});

test("where only admins make worlds, it takes their key", async ({ serve, ada }) => {
  const server = await serve("--only-admins-create");
  const world = await server.createWorld();
  await ada.join(world.linkFor("host"));
  await ada.openMenu("World");
  await ada.button("Duplicate").click();
  await expect(ada.notices).toContainText("admin");
  expect(await ada.stored()).toContain(world.keys.host);

  await ada.page.goto(server.url);
  await expect(ada.page.getByText("Only admins can make worlds")).toBeVisible();
  await expect(ada.button("New world")).toBeHidden();

  await ada.page.goto(`${server.url}/admin#key=wrong`);
  await expect(ada.page.getByRole("alert")).toContainText("not this server's admin key");
  await expectAccessible(ada, "sign in");
  await ada.page.getByLabel("Admin key").fill(ADMIN_KEY);
  await ada.button("Sign in").click();
  await expect(ada.button("Sign out")).toBeVisible();
  await ada.page.getByRole("link", { name: "Lobby" }).click();
  await ada.button("New world").click();
  await ada.button("Create world").click();
  await ada.isLive();
});

test("signing out ends the admin's role in every tab", async ({ world, server, ada }) => {
  // The key comes in a world's link, where it must not be kept as that world's own.
  await ada.join(`${world.url}#key=${encodeURIComponent(ADMIN_KEY)}`);
  await ada.button("Who is here").click();
  await expect(ada.page.getByText("you · host")).toBeVisible();
  const other = await ada.page.context().newPage();
  await other.goto(`${server.url}/admin`);
  await other.getByRole("button", { name: "Sign out" }).click();
  await expect(ada.page.getByText("you · editor")).toBeVisible();
  expect(await ada.stored()).not.toContain(ADMIN_KEY);
});

test("a damaged world is recovered by the admin or its host, and deleted", async ({
  serve,
  ada,
}) => {
  const server = await serve();
  const world = await server.createWorld();
  await world.paste("2o$2o!", [5, 5]);
  await world.submit({ type: "save", name: "Block" });
  await server.damageJournals();
  await ada.page.goto(world.url);
  await expect(ada.page.getByRole("heading")).toHaveText("This world is damaged");
  await expect(ada.page.getByRole("button")).toHaveCount(0);

  await ada.page.goto(world.linkFor("host"));
  await ada.button("Recover what can be saved").click();
  const recovered = await ada.arrivesInAnother(world, server);
  await ada.notices.getByRole("button", { name: "OK" }).click();
  await ada.openMenu("Saves");
  await expect(ada.page.getByRole("heading", { name: "Block" })).toBeVisible();

  await ada.page.goto(`${server.url}/admin#key=${ADMIN_KEY}.`);
  await ada.button("Recover what can be saved").click();
  await ada.isLive();
  expect([world.url, recovered.url]).not.toContain(ada.page.url());

  await ada.page.goto(world.url);
  await ada.button("Delete this world").click();
  await ada.button("Delete for good").click();
  await expect(ada.button("New world")).toBeVisible();
  await expect(world.status()).rejects.toThrow("not_found");
});
