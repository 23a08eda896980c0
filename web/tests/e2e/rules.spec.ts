import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { expectAccessible } from "./support/axe";
import { path, populate, test } from "./support/fixtures";
import type { Player } from "./support/player";
import { RuleEditor } from "./support/rule-editor";

test.use({ webGl: true });

const dock = ({ page }: Player) => page.locator(".dock .species-name");
const inHand = ({ page }: Player) => page.locator(".dock [aria-pressed=true]");

test("a player invents moss and paints it, and another sees it grow", async ({
  world,
  ada,
  ben,
}) => {
  await world.paste("x = 12, y = 1, rule = classic\n12D!", [10, 10]);
  await Promise.all([ada.join(world.url), ben.join(world.url)]);
  const editor = await RuleEditor.open(ada);
  await editor.inventMoss();
  await expect(editor.dialog.locator(".preview-clock")).toHaveText(/Generation [1-9]/);
  await expectAccessible(ada, "the rule editor");
  await editor.apply();
  await expect(dock(ben).last()).toHaveText("moss");
  await expect(ben.notices).toContainText("rules");

  await expect(inHand(ada)).toContainText("moss");
  await ada.drag(path("9,10"));
  await expect.poll(() => world.population("moss")).toBe(5);
  await world.submit({ type: "step", generations: 20 });
  expect(await world.population("brick")).toBeLessThan(11);
  await ben.matches(world);
  await ben.press("8");
  await expect(inHand(ben)).toContainText("moss");
});

test("a species is made to fall and to look below it, and the inspector says so", async ({
  world,
  ada,
}) => {
  await world.paste("x = 2, y = 4, rule = classic\nD3$2F!", [10, 10]);
  await ada.join(world.url);
  const editor = await RuleEditor.open(ada);
  const [falls, lands] = [editor.rules.nth(0), editor.rules.nth(1)];
  await editor.choose("brick");
  await editor.dialog.getByLabel("Material").selectOption("stone");
  await editor.button("Add a rule").click();
  await falls.getByLabel("What it does").selectOption("changes places with");
  await falls.getByRole("button", { name: "How many" }).click();
  await editor.button("Remove this condition").click();

  await editor.addRule({ of: "sand", to: "sand", percent: 100 });
  await lands.getByRole("button", { name: "Where" }).click();
  await editor.button("Below").click();
  await lands.getByRole("button", { name: "Add a condition" }).click();
  await lands.getByLabel("Kind of neighbour").last().selectOption("sand");
  await editor.button("Below").click();
  await expect(lands).toContainText("counts sand twice among the same neighbours");
  await expectAccessible(ada, "chosen neighbours");
  await editor.button("Remove this condition").click();
  await editor.view("TOML");
  await expect(editor.dialog.getByLabel("Ruleset file")).toHaveValue(
    /"brick"\n.*\nmaterial = "stone"[^[]*\[\s*\{ swap = "below", with = "void" \}/,
  );
  await editor.apply();

  await ada.press("Shift+K");
  await ada.pointAt([10, 10]);
  const card = ada.page.getByRole("region", { name: "Inspected cell" });
  await expect(card).toContainText(/changes places with void below/i);
  await world.submit({ type: "step", generations: 2 });
  expect(await world.picture()).toBe("10,12 D./FF");
  await world.submit({ type: "step", generations: 1 });
  expect(await world.picture()).toBe("10,12 F./FF");
});

test("a renamed species keeps its cells, and a removed one's are counted", async ({
  world,
  ada,
}) => {
  await populate(world);
  const { brick, builder } = (await world.status()).population;
  await ada.join(world.url);
  await ada.press("7", "d");
  await ada.drag(path("1,1"));
  const editor = await RuleEditor.open(ada);
  await editor.choose("brick");
  await editor.rename("wate");
  await editor.rename("water");
  await expect(editor.dialog).toContainText("That name is taken.");
  await ada.press("Tab");
  await expect(editor.dialog.getByLabel("Species name")).toHaveValue("brick");
  await editor.rename("<b>wall");
  await editor.choose("builder");
  await editor.button("Remove this species").click();
  await expect(editor.findings).toContainText("Rules that named it went too, from: void.");
  await expect(editor.findings).toContainText(`${builder} builder cells will go`);

  await ada.press("Escape");
  await expect(editor.dialog).toBeHidden();
  await ada.page.reload();
  await ada.isLive();
  await ada.press("7", "Shift+U");
  await editor.button("Apply for everyone").click();
  await ada.button("Remove and apply").click();
  await expect(dock(ada)).toHaveText(["void", "standard", "parasite", "<b>wall", "water", "sand"]);
  expect(await world.population("<b>wall")).toBe(brick);
  await expect(inHand(ada)).toContainText("sand");
  await expect(ada.notices).toContainText("no longer hold your draft");
  await ada.matches(world);
});

test("rewind and undo cross a change of rules", async ({ world, ada }) => {
  await populate(world);
  const before = await world.cells();
  await world.submit({ type: "step", generations: 1 });
  await ada.join(world.url);
  await ada.press("5");
  const editor = await RuleEditor.open(ada);
  await editor.dialog.getByLabel("Start from").selectOption({ label: "Wireworld" });
  await editor.button("Apply for everyone").click();
  await ada.button("Remove and apply").click();
  await expect(dock(ada)).toHaveCount(4);
  await expect(editor.dialog).toBeHidden();

  await ada.press("t", "p");
  await expect(dock(ada)).toHaveCount(7);
  await expect.poll(() => ada.sees()).toEqual(before);
  await ada.press("Escape");
  await expect(dock(ada)).toHaveCount(4);
  await expect(ada.notices).not.toContainText("This is the past");
  await ada.press("ControlOrMeta+z");
  await expect(inHand(ada)).toContainText("brick");
  await ada.matches(world);
});

test("two editors do not overwrite each other unawares", async ({ world, ada, ben }) => {
  await Promise.all([ada.join(world.url), ben.join(world.url)]);
  const [adas, bens] = await Promise.all([RuleEditor.open(ada), RuleEditor.open(ben)]);
  const adaAdds = async (species: string) => {
    if (await adas.dialog.isHidden()) await RuleEditor.open(ada);
    await adas.addSpecies(species);
    await adas.apply();
  };
  await adaAdds("moss");
  await bens.choose("moss");

  await bens.addSpecies("lava");
  await adaAdds("fern");
  await expect(bens.button("Apply for everyone")).toBeDisabled();
  await bens.button("Load theirs").click();
  await bens.choose("fern");

  await bens.addSpecies("ice");
  await adaAdds("reed");
  await bens.button("Keep mine").click();
  await bens.apply();
  await expect(dock(ada)).toContainText(["moss", "fern", "ice"]);
  await expect(dock(ada)).toHaveCount(10);
});

test("the TOML view is the same ruleset, with the same findings", async ({ world, ada }) => {
  await ada.join(world.url);
  const editor = await RuleEditor.open(ada);
  await editor.rules.first().getByRole("button", { name: "How many" }).click();
  await editor.button("Remove this condition").click();
  await expect(editor.rules.nth(1)).toContainText("never");
  await editor.rules.first().getByRole("button", { name: "Try it later" }).click();
  await expect(editor.rules.nth(1).getByLabel("Becomes")).toHaveValue("parasite");
  await editor.button("Discard").click();

  await editor.view("Groups");
  await editor.dialog.getByLabel("Group name").last().fill("friends");
  await expectAccessible(ada, "groups");
  await editor.view("TOML");
  const file = editor.dialog.getByLabel("Ruleset file");
  await expect(file).toHaveValue(/when = \{ friends/);
  const text = await file.inputValue();
  const downloaded = ada.page.waitForEvent("download");
  await editor.button("Download").click();
  const saved = await (await downloaded).path();
  expect(readFileSync(saved, "utf8")).toBe(text);

  await file.fill(text.replace('to = "sand"', 'to = "snad"'));
  const line = text.split("\n").findIndex((line) => line.includes('to = "sand"')) + 1;
  await expect(editor.findings).toContainText(new RegExp(`line ${line}\\b.*snad.*sand`, "i"));
  await expect(editor.button("Apply for everyone")).toBeDisabled();
  await editor.button("Show me").click();
  await expect(file).toBeFocused();
  await expectAccessible(ada, "an error in the TOML");

  await editor.button("Discard").click();
  await ada.pick("Open a file", saved);
  await expect(file).toHaveValue(text);
  await editor.view("Groups");
  await expect(editor.dialog.getByRole("group", { name: "Group friends" })).toBeVisible();
  await editor.apply();
  await ada.page.reload();
  await (await RuleEditor.open(ada)).view("TOML");
  await expect(file).toHaveValue(text);
});

test("a viewer may try rules, in a preview that holds still if asked", async ({ server, ada }) => {
  const world = await server.createWorld({ access: "watch" });
  await ada.page.emulateMedia({ reducedMotion: "reduce" });
  await ada.join(world.url);
  const editor = await RuleEditor.open(ada);
  await editor.addSpecies("moss");
  await expect(editor.button("Apply for everyone")).toBeDisabled();
  await expect(editor.dialog).toContainText("Viewers cannot apply rules.");

  const canvas = editor.dialog.locator("canvas");
  const colors = () =>
    canvas.evaluate((canvas: HTMLCanvasElement) => {
      const image = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height);
      return new Set(new Uint32Array(image?.data.buffer ?? [])).size;
    });
  await expect.poll(colors).toBe(8);
  await editor.dialog.getByRole("radio", { name: "Empty" }).check();
  await expect.poll(colors).toBe(1);
  await canvas.click();
  await editor.button("Play the preview").click();
  await expect(editor.dialog.locator(".preview-clock")).toHaveText(/Generation [1-9]/);
  expect(await colors()).toBe(2);
});

test("a new world takes any rulestring", async ({ server, world, ada }) => {
  await ada.page.goto(server.url);
  await ada.button("New world").click();
  await ada.page.getByRole("combobox", { name: "Rules" }).selectOption("A rulestring…");
  await ada.page.getByRole("textbox", { name: "Rulestring" }).fill("B35/S236");
  await ada.button("Create world").click();
  const made = await ada.arrivesInAnother(world, server);
  expect(await made.status()).toMatchObject({ rules: "B35/S236" });
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true });

  test("16 species with long names fit the dock and the editor", async ({ server, ada }) => {
    const species = Array.from(
      { length: 16 },
      (_, number) =>
        `[[species]]\nname = "${number} ${"long".repeat(9)}"\ncolor = "#${number.toString(16)}08080"`,
    );
    const world = await server.createWorld({ rules: ['name = "many"', ...species].join("\n") });
    await ada.join(world.url);
    for (const button of await ada.page.locator(".dock .species").all()) {
      await expect(button).toBeInViewport({ ratio: 1 });
    }
    expect((await ada.page.locator(".dock").boundingBox())?.height).toBeLessThan(100);
    await ada.press("0");
    await expect(inHand(ada)).toContainText("9 long");

    const editor = await RuleEditor.open(ada);
    await editor.choose("15 long");
    await editor.button("Add a rule").tap();
    await expect(editor.button("Apply for everyone")).toBeInViewport({ ratio: 1 });
    const overflow = (box: Element) => box.scrollWidth - box.clientWidth;
    expect(await editor.dialog.locator(".rule-editor-body").evaluate(overflow)).toBe(0);
    await expectAccessible(ada, "the rule editor on a phone");
  });
});
