import { expect } from "@playwright/test";
import { populate, test } from "./support/fixtures";
import type { Player } from "./support/player";

const WINDOWS = [
  [320, 640],
  [390, 844],
  [667, 375],
  [844, 390],
  [768, 1024],
  [1440, 900],
];

/** The controls that are cut off, stick out of their panel, or lie on another. */
function untidyControls(): string[] {
  const top = [...document.querySelectorAll("dialog[open]")].at(-1);
  const selector = top ? ".button, .icon-button, .segments" : ".bar :is(button, a, .segments)";
  const controls = [...(top ?? document).querySelectorAll(selector)]
    .filter((control) => control.checkVisibility() && !control.matches(".mark"))
    .map((control) => ({
      control,
      name: control.ariaLabel ?? control.textContent,
      box: control.getBoundingClientRect(),
    }));
  const isWider = (inner: DOMRect, outer: DOMRect) =>
    inner.left < outer.left - 1 || inner.right > outer.right + 1;
  const overlap = (a: DOMRect, b: DOMRect) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;

  return controls.flatMap(({ control, name, box }, at) => {
    const panel = control.closest(".bar, dialog")?.getBoundingClientRect() ?? box;
    const contents = [...control.querySelectorAll(":scope > :is(svg, .label, label)")];
    const spills = contents.some(
      (part) => part.checkVisibility() && isWider(part.getBoundingClientRect(), box),
    );
    // A dialog scrolls beneath its own header and footer.
    const covered = !top && controls.slice(0, at).find((other) => overlap(other.box, box));
    return [
      (box.left < 0 || box.right > innerWidth) && `${name} leaves the window`,
      !top && (box.top < 0 || box.bottom > innerHeight) && `${name} is above or below the window`,
      isWider(box, panel) && `${name} sticks out`,
      spills && `${name} is too narrow`,
      covered && `${name} lies on ${covered.name}`,
    ].filter((fault) => typeof fault === "string");
  });
}

async function expectTidy({ page }: Player, what: string): Promise<void> {
  for (const [width, height] of WINDOWS) {
    await page.setViewportSize({ width, height });
    expect.soft(await page.evaluate(untidyControls), `${what}, ${width}×${height}`).toEqual([]);
  }
}

test("the bars fit every window", async ({ server, ada }) => {
  const world = await server.createWorld({
    name: "A name that is too long for it",
    rules: "frontier",
  });
  await populate(world);
  await world.submit({ type: "clear" });
  await ada.join(world.linkFor("host"));
  await ada.press("r");
  await expectTidy(ada, "a tool's options");
  await ada.press("ControlOrMeta+a");
  await expectTidy(ada, "a selection");
  await ada.paste("bo$2bo$3o!");
  await ada.holdsPattern();
  await expectTidy(ada, "a floating pattern");
  await ada.press("Escape", "t");
  await ada.page.getByRole("button", { name: /^Before .* cleared/ }).click();
  await expect(ada.button("Undo that")).toBeVisible();
  await expectTidy(ada, "the timeline");
});

test("the dialogs fit every window", async ({ world, ada }) => {
  const check = async (key: string, shown: string) => {
    await ada.press(key);
    await expect(ada.button(shown).last()).toBeVisible();
    await expectTidy(ada, shown);
    await ada.press("Escape");
    await expect(ada.page.getByRole("dialog")).toBeHidden();
  };
  await world.submit({ type: "save", name: "Empty" });
  await ada.join(world.linkFor("host"));
  await check("m", "Duplicate");
  await check("Shift+I", "Copy link");
  await check("q", "Paste text");
  await check("Shift+E", "Download");
  await check("Shift+U", "Apply for everyone");
  await ada.openMenu("Saves");
  await expectTidy(ada, "saves");
});
