// What a page does when the server, or a world, is newer than the page is.

import { expect } from "@playwright/test";
import { FEATURES } from "../../src/protocol/generated";
import { path, test } from "./support/fixtures";
import type { Player } from "./support/player";
import { ADMIN_KEY } from "./support/server";

type Values = Record<string, string>;

function replaceFields(json: unknown, values: Values): void {
  if (typeof json !== "object" || !json || ArrayBuffer.isView(json)) return;
  for (const [name, value] of Object.entries(json)) {
    if (name in values && typeof value === "string") Object.assign(json, { [name]: values[name] });
    else replaceFields(value, values);
  }
}

/** Puts `values` into all that the server says. Returns the intents that the page submits. */
async function hears(player: Player, values: Values) {
  const intents: unknown[] = [];
  await player.rewritesMessages((message) => {
    if (message.type === "submit") intents.push(message.intent);
    else replaceFields(message, values);
  });
  await player.page.route(/\/api\/(worlds|admin|worlds\/[^/]+(\/people)?)(\?|$)/, async (route) => {
    const response = await route.fetch();
    const json = await response.json();
    replaceFields(json, values);
    await route.fulfill({ response, json });
  });
  return intents;
}

test.afterEach(({ ada }) => ada.page.unrouteAll({ behavior: "ignoreErrors" }));

test("unknown edges and access are shown, and stay until another is chosen", async ({
  world,
  ada,
}) => {
  const intents = await hears(ada, { edges: "endless", access: "class" });
  await ada.join(world.linkFor("host"));
  await ada.openMenu("World");
  await expect(ada.page.getByRole("radio", { name: "endless" })).toBeChecked();
  await ada.page.getByLabel("World name").fill("Plane");
  await ada.press("Enter", "Escape");

  await expect(await ada.openShare()).toHaveValue(world.linkFor("editor"));
  await expect(ada.page.getByRole("radio", { name: "class" })).toBeChecked();
  await ada.page.getByRole("radio", { name: "Public" }).check();
  await expect(ada.page.getByRole("dialog")).toContainText("whom this link lets in");
  await ada.page.getByRole("radio", { name: "Private" }).click();
  await expect.poll(() => world.status()).toMatchObject({ name: "Plane", access: "private" });
  expect(intents).toEqual([
    { type: "configure", name: "Plane" },
    { type: "configure", access: "private" },
  ]);
});

test("an unknown role may do what a viewer may", async ({ world, ada }) => {
  const intents = await hears(ada, { role: "pupil" });
  await ada.join(world.linkFor("host"));
  await expect(ada.notices).toContainText("View only");
  await ada.drag(path("3,3 9,9"));
  await ada.press("Space", "n", "q", "ControlOrMeta+z", "Escape");
  await ada.button("Who is here").click();
  await expect(ada.page.getByText("you · pupil")).toBeVisible();
  await expect(ada.button("Moderate")).toBeHidden();
  await ada.press("Escape");
  await expect(await ada.openShare()).toBeVisible();
  await expect(ada.page.getByRole("radiogroup", { name: "Access" })).toBeHidden();
  expect(intents).toEqual([]);
});

test("the lobby and the admin page name unknown values", async ({ server, ada, ben }) => {
  const world = await server.createWorld({ name: "Classroom" });
  await ben.join(world.url);
  await hears(ada, { edges: "endless", access: "invited", role: "pupil" });
  await ada.page.goto(server.url);
  await expect(ada.page.getByRole("link", { name: "Classroom" })).toContainText("invited");

  await ada.page.goto(`${server.url}/admin#key=${encodeURIComponent(ADMIN_KEY)}`);
  const row = ada.page.getByRole("row", { name: "Classroom" });
  await expect(row).toContainText("invited");
  await row.getByRole("button", { name: "People" }).click();
  await ada.button("here · pupil").click();
  await expect(ada.button("Make view-only")).toBeVisible();
});

for (const address of ["url", "embedUrl"] as const) {
  test(`a page that lacks a feature says why, and reloads (${address})`, async ({ world, ada }) => {
    const message = "This world has endless edges, which this client cannot show.";
    const understood: unknown[] = [];
    await ada.rewritesMessages((sent) => {
      if (sent.type === "hello") {
        // No world needs a feature yet, so a wrong version brings the same refusal about.
        if (understood.push(sent.understands) === 1) sent.version += 1000;
      } else if (sent.type === "closing") sent.refusal.message = message;
    });
    await ada.page.goto(world[address]);
    await expect(ada.page.getByRole("main")).toContainText(message);
    await ada.button("Reload").click();
    await ada.isLive();
    expect(understood).toEqual([FEATURES, FEATURES]);
  });
}
