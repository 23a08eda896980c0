import { expect } from "@playwright/test";
import { decode } from "fast-png";
import jsQR from "jsqr";
import { expectAccessible } from "./support/axe";
import { populate, test } from "./support/fixtures";

test("a renewed link ends access at once, and its QR code leads in", async ({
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

  const { data, width, height, channels } = decode(
    await ada.page.getByRole("img", { name: "QR code" }).screenshot(),
  );
  const grey = (_: unknown, at: number) => data[Math.floor(at / 4) * channels];
  const scanned = jsQR(Uint8ClampedArray.from({ length: width * height * 4 }, grey), width, height);
  expect(scanned?.data).toBe(await link.inputValue());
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
  for (const power of ["Pause, step", "Clear", "Chat and pings"]) {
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
