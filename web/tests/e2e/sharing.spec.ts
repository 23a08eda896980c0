import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { expectAccessible } from "./support/axe";
import { populate, test } from "./support/fixtures";

test("a renewed link ends access at once, and the new one leads in", async ({
  server,
  ada,
  ben,
}) => {
  const world = await server.createWorld({ access: "private" });
  await Promise.all([ada.join(world.linkFor("host")), ben.join(world.linkFor("editor"))]);
  await expect(await ben.openShare()).toHaveValue(world.linkFor("editor"));
  await expect(ben.page.getByRole("dialog")).toContainText("only its host has the code");
  await expect(ben.button("Renew")).toHaveCount(0);

  const link = await ada.openShare();
  await expect(link).toHaveValue(world.linkFor("editor"));
  await expect(ada.page.getByLabel("Embed code")).toHaveValue(new RegExp(`=${world.keys.viewer}"`));
  await expectAccessible(ada, "share");
  await ada.button("Renew this link").click();
  await ada.button("Renew it").click();
  await expect(ben.page.getByRole("heading", { name: "Your link no longer works" })).toBeVisible();
  await expect(link).not.toHaveValue(world.linkFor("editor"));
  await ben.join(await link.inputValue());
});

test("a host who renews their own link stays host", async ({ server, ada, ben }) => {
  const world = await server.createWorld({ access: "watch" });
  await Promise.all([ada.join(world.linkFor("host")), ben.join(world.linkFor("host"))]);
  const link = await ada.openShare();
  await ada.page.getByRole("radio", { name: "Host" }).check();
  await expect(link).toHaveValue(world.linkFor("host"));
  await ada.button("Renew this link").click();
  await ada.button("Renew it").click();
  await expect(ben.notices).toContainText("View only");
  await expect(link).not.toHaveValue(world.linkFor("host"));

  await ada.page.reload();
  await ada.button("Who is here").click();
  await expect(ada.button("Moderate")).toBeVisible();
});

test("the host keeps powers, and closes the world", async ({ world, ada, ben }) => {
  await populate(world);
  await Promise.all([ada.join(world.linkFor("host")), ben.join(world.url)]);
  await ada.openShare();
  for (const power of ["Pause, step", "Clear", "Chat, pings"]) {
    await ada.page.getByRole("checkbox", { name: power }).check();
  }
  await ben.press("Shift+C");
  await expect(ben.page.getByRole("textbox", { name: "Message" })).not.toBeEditable();
  for (const name of ["Play", "Faster", "Clear the world", "Look here"]) {
    await expect(ben.button(name)).toBeDisabled();
  }
  await ben.press("Escape", "Escape");
  await expect(ben.notices).toContainText("Only hosts may");
  expect(await world.population("brick")).toBeGreaterThan(0);

  await world.submit({ type: "clear" });
  await expect(ben.notices.getByRole("button", { name: "Undo" })).toBeDisabled();

  await ada.page.getByRole("radio", { name: "View only" }).check();
  await expect(ben.notices).toContainText("View only");
  await ada.page.getByRole("radio", { name: "Private" }).check();
  await expect(ben.page.getByRole("heading", { name: "Your link no longer works" })).toBeVisible();
});

test("a viewer never becomes an editor unasked", async ({ world, ada, ben }) => {
  await Promise.all([ada.join(world.linkFor("host")), ben.join(`${world.linkFor("viewer")}).`)]);
  await expect(ben.notices).toContainText("Ask the host");
  await ada.openShare();
  await expect(ada.page.getByText(`0.0.0.0:${new URL(world.url).port}`)).toBeVisible();
  await ada.page.getByRole("radio", { name: "Viewer" }).check();
  await ada.button("Renew this link").click();
  await expect(ada.button("Make it Private")).toBeVisible();
  await ada.button("Renew it").click();
  await expect(ben.notices).toContainText("Your link does not work any more");

  await ben.join(`${world.url}.`);
  expect(ben.page.url()).toBe(world.url);
  await expect(ben.button("Clear the world")).toBeDisabled();
  await ben.button("Join as editor").click();
  await expect(ben.button("Clear the world")).toBeEnabled();

  await ada.button("Make it View only").click();
  await expect(ben.notices).toContainText("Ask the host");
  await expect(ada.button("Make it View only")).toBeHidden();
});

test("a host keeps their link, and moves to another browser", async ({ server, ada, ben }) => {
  const downloaded = async (button: string) => {
    const [file] = await Promise.all([
      ada.page.waitForEvent("download"),
      ada.button(button).click(),
    ]);
    return file.path();
  };
  await ada.page.goto(server.url);
  await ada.button("New world").click();
  await ada.page.getByLabel("Width").fill("300");
  await ada.page.getByRole("radio", { name: "Dam break" }).check();
  await expect(ada.page.getByRole("dialog")).toContainText("Your size and rules are kept");
  await ada.page.getByLabel("Private").check();
  await ada.button("Create world").click();
  await expect(ada.outline).toHaveAccessibleName(/The world, 300 by/);
  await ada.press("Space");
  await ada.hasSaved();

  const address = ada.page.url();
  await ada.page.reload();
  const note = readFileSync(await downloaded("Save as a file"), "utf8");
  expect(note).toContain(`${address}#key=`);
  await expect(ada.notices).not.toContainText("Keep your host link");
  await ada.page.getByRole("link", { name: "All worlds" }).click();
  await ada.button("Back up").click();
  const file = await downloaded("Download my player file");

  await ben.page.goto(server.url);
  await ben.pick("Upload a world", file);
  await ben.button("Add the file that you gave").click();
  await expect(ben.notices).toContainText("Added 1 world");
  await ben.press("Escape");
  await ben.page.getByRole("region", { name: "Your worlds" }).getByRole("link").click();
  await ben.button("Who is here").click();
  await expect(ben.button("Moderate")).toBeVisible();
});
