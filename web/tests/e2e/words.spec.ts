import { expect } from "@playwright/test";
import { distance } from "../../src/protocol/geometry";
import { expectAccessible } from "./support/axe";
import { path, test } from "./support/fixtures";

test("a late visitor reads the description and the labels, at the linked place and moment", async ({
  world,
  ada,
  ben,
}) => {
  const description = "<b>A blinker</b> lives in the east. Go and see it, but leave it in peace.";
  await world.paste("3o!", [35, 16]);
  await world.submit({ type: "step", generations: 2 });
  await ada.join(world.linkFor("host"));
  await ada.button("About this world").click();
  await ada.button("Add a description").click();
  await ada.page.getByLabel("Description").fill(description);
  await ada.page.getByRole("button", { name: "Save", exact: true }).click();
  await expectAccessible(ada, "about");
  await ada.button("Pin a label").click();
  await ada.drag(path("36,14"));
  await ada.page.getByLabel("Text").fill("<i>Here</i>");
  await ada.press("Enter");
  await expect(ada.button("<i>Here</i>")).toBeVisible();

  await ada.press("p");
  // The timeline takes some of the room, and with that changes the zoom.
  await expect(ada.button("Return to live")).toBeVisible();
  await expect(ada.notices).toContainText("This is the past");
  await ada.press("+", "+", "+");
  await ada.drag(path("30,14 18,10"), "middle");
  const link = await ada.openShare();
  await ada.page.getByLabel("Link to this view").check();
  await ada.page.getByLabel("Link to this moment, generation 1").check();
  await expect(link).toHaveValue(/#at=3\d,1\d&zoom=[\d.]+&gen=1$/);

  await ben.join(await link.inputValue());
  await expect(ben.notices).toContainText(description);
  await expect(ben.notices).toContainText("This is the past");
  await expect
    .poll(() => ben.sees({ area: { x: 35, y: 15, width: 3, height: 3 } }))
    .toEqual([".A.", ".A.", ".A."]);
  const label = ben.page.locator(".map-label");
  await expect(label).toHaveText("<i>Here</i>");
  const [x, y] = (await ben.layout()).middleOf([36, 14]);
  expect(await label.boundingBox()).toMatchObject({
    x: expect.closeTo(x, -1),
    y: expect.closeTo(y, -1),
  });
  const [adas, bens] = [await ada.layout(), await ben.layout()];
  expect(bens.cell).toBeCloseTo(adas.cell, -0.5);
  expect(distance(adas.middleOf([36, 14]), [x, y])).toBeLessThan(adas.cell);
});

test("a pattern's credit is shown on pasting, and kept on export", async ({ world, ada }) => {
  const credit = "#N <b>Glider\n#O Richard K. Guy\n#C The smallest spaceship.\n";
  await ada.join(world.url);
  await ada.paste(`${credit}x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!`);
  await expect(ada.notices).toContainText("<b>Glider by Richard K. GuyThe smallest spaceship.");
  await ada.drag(path("10,15"));
  await ada.hasSaved();
  await ada.press("Shift+E");
  expect(String(await ada.download("Download"))).toContain(credit);
  await ada.button("About this world").click();
  await expect(ada.page.getByRole("dialog")).toContainText("<b>Glider by Richard K. Guy");
});
