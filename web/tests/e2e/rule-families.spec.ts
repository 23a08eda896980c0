import { expect } from "@playwright/test";
import { expectAccessible } from "./support/axe";
import { test } from "./support/fixtures";
import { RuleEditor } from "./support/rule-editor";

/** Every cell moves down by one. */
const DRIP = `@RULE Drip
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:none
${[..."abcde"].map((name) => `var ${name}={0,1,2}`).join("\n")}
a,b,c,d,e,b
@NAMES
1 rain
2 hail
`;

test.use({ webGl: true, viewport: { width: 720, height: 560 }, reducedMotion: "reduce" });

test("a browsed rule starts a living world, and another replaces it undoably", async ({
  server,
  world,
  ada,
}) => {
  const browser = ada.page.getByRole("dialog", { name: "Rule browser" });
  await ada.page.goto(server.url);
  await ada.button("New world").click();
  for (const side of ["Width", "Height"]) await ada.page.getByLabel(side).fill("32");
  await ada.page.getByRole("radio", { name: "Other" }).check();
  await ada.page.getByLabel("Surface").selectOption("Shifted torus");
  await ada.page.getByLabel("Shift", { exact: true }).fill("-3");
  await ada.page.getByRole("button", { name: "Browse", exact: true }).click();
  await browser.getByLabel("Search").fill("b36/s23");
  const highLife = browser.getByRole("button", { name: /^HighLife/ });
  await expect(highLife.locator("img")).toBeVisible();
  await expectAccessible(ada, "the rule browser");
  await highLife.click();
  await ada.button("Create world").click();
  const made = await ada.arrivesInAnother(world, server);
  await made.submit({ type: "pause", paused: true });
  expect(await made.status()).toMatchObject({ rules: "B36/S23", edges: "shifted:top", shift: -3 });
  const before = await made.cells();
  expect(before.join("")).toContain("A");

  await ada.openMenu("World");
  await expect(ada.page.getByLabel("Shift", { exact: true })).toHaveValue("-3");
  await ada.button("Browse rules").click();
  await browser.getByLabel("Search").fill("B2-a/S12/C200");
  await browser.getByRole("region", { name: "Your rulestring" }).getByRole("button").click();
  await ada.button("Apply, and fill at random").click();
  await ada.button("All 200").click();
  await ada.page.getByRole("searchbox").fill("150");
  await ada.press("Enter");
  await expect(ada.page.locator(".dock [aria-pressed=true] [data-species='150']")).toBeVisible();
  await ada.hasSaved();
  expect(await made.cells()).not.toEqual(before);
  await ada.press("ControlOrMeta+z", "ControlOrMeta+z");
  await expect.poll(() => made.status()).toMatchObject({ rules: "B36/S23" });
  expect(await made.cells()).toEqual(before);
});

test("a pattern asks for its rule file, which the new world keeps and edits as text", async ({
  server,
  world,
  ada,
}) => {
  const file = (text: string) => ({ name: "x.rule", mimeType: "", buffer: Buffer.from(text) });
  await ada.join(world.url);
  await ada.drop("drops.rle", Buffer.from("x = 3, y = 1, rule = Drip:T16,16\nAAB!"));
  await expect(ada.page.getByRole("dialog")).toContainText("Drip.rule");
  await ada.pick("Choose the file", file(DRIP.replace("Drip", "Drop")));
  await expect(ada.page.getByRole("alert")).toContainText("That is Drop.rule");
  await ada.drop("Drip.rule", Buffer.from(DRIP));
  await ada.button("Open it in a new world").click();
  const made = await ada.arrivesInAnother(world, server);
  await made.submit({ type: "pause", paused: true });
  expect(await made.population("rain")).toBe(2);

  await ada.openMenu("World");
  expect(String(await ada.download("Download the rule file"))).toBe(DRIP);
  await ada.press("Escape");
  const editor = await RuleEditor.open(ada);
  const text = editor.dialog.getByLabel("Text of the rules");
  await text.fill(DRIP.replace("a,b,c,d,e,b", "a,b,c,d,e,7"));
  await expect(editor.dialog.getByRole("log")).toContainText(/line 11/i);
  await text.fill(DRIP.replace("hail", "snow"));
  await editor.apply();
  await expect(ada.page.locator(".dock .species-name").last()).toHaveText("snow");
  expect(await made.population("snow")).toBe(1);
});
