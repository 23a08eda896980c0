import { expect } from "@playwright/test";
import { expectAccessible } from "./support/axe";
import { path, test } from "./support/fixtures";
import { Player } from "./support/player";

test.use({ viewport: { width: 900, height: 600 } });

async function joinAs(pupil: Player, name: string): Promise<void> {
  await pupil.page.getByLabel("Your name").fill(name);
  await pupil.button("Join").click();
}

test("a teacher sets a task, watches two pupils, freezes them and deletes the class", async ({
  server,
  world,
  browser,
  ada: teacher,
  ben,
}) => {
  await teacher.join(world.linkFor("host"));
  await teacher.openMenu("World");
  await teacher.button("Set as an assignment").click();
  await teacher.page.getByLabel("Task").fill("Build a <b>wall</b>.");
  await teacher.button("Start the class").click();
  const board = teacher.page.getByRole("region", { name: "How to join" });
  const code = await board.getByText(/^\w{3}-\w{3}-\w{3}$/).innerText();
  expect(teacher.page.url()).toBe(`${server.url}/teach/${code}`);
  await expect(board).toContainText("--listen");

  await ben.page.goto(`${server.url}/class`);
  await ben.page.getByLabel("Class code").fill(code.toLowerCase().replaceAll("-", " "));
  await ben.press("Enter");
  await joinAs(ben, "Ben");
  await ben.isLive();
  const task = ben.page.getByRole("region", { name: "Assignment" });
  await expect(task).toContainText("Build a <b>wall</b>.");
  await ben.drag(path("2,2 6,2"));
  await ben.hasSaved();

  // Typing somebody's name does not open their copy.
  const touch = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
  const phone = await browser.newContext(touch);
  const cy = new Player(await phone.newPage(), (url) => url);
  await cy.page.goto(`${server.url}/class/${code}`);
  await joinAs(cy, "ben");
  await expect(cy.page.getByLabel("Return code")).toBeFocused();
  await expectAccessible(cy, "joining");
  await joinAs(cy, "=Cy");
  await cy.button("Hand in").tap();
  await cy.page.getByLabel("Note for your teacher").fill("It holds.");
  await cy.page.getByRole("dialog").getByRole("button", { name: "Hand in" }).tap();
  await expect(cy.button("Handed in")).toBeVisible();

  await teacher.button("Freeze all").click();
  await expect(cy.page.getByText("Your teacher has stopped the class.")).toBeVisible();
  await expectAccessible(cy, "a frozen copy");
  const bannerEnd = await ben.page
    .locator(".frozen-cover p")
    .evaluate((it) => it.getBoundingClientRect().right);
  expect((await task.boundingBox())?.x).toBeGreaterThan(bannerEnd);
  await phone.close();
  await expect(teacher.page.getByRole("listitem")).toContainText(["It holds.", "Ben"]);
  await expectAccessible(teacher, "the teacher's page");
  expect(String(await teacher.download("Results (CSV)"))).toContain("\r\n'=Cy,");

  await teacher.button("Put =Cy on the projector").click();
  await teacher.press("ArrowRight");
  const projected = teacher.page.getByRole("dialog", { name: "Ben" }).locator(".projected");
  await expect(projected).toHaveAttribute("data-status", "live");
  await teacher.press("Escape");
  await teacher.button("Open the copy of Ben").click();
  await teacher.isLive();
  const copy = await teacher.arrivesInAnother(world, server);
  expect(await copy.cells()).not.toEqual(await world.cells());
  await teacher.page.getByRole("link", { name: "Class" }).click();

  await ben.page.goto(`${server.url}/class/${code}`);
  await ben.button("Continue as Ben").click();
  await ben.isLive();
  expect(ben.page.url()).toBe(copy.url);

  await teacher.button("Delete class").click();
  await teacher.button("Delete it all").click();
  await expect(ben.page.getByText("The teacher has deleted the class")).toBeVisible();
  await expect(teacher.page.getByRole("heading", { name: "Are you the teacher?" })).toBeVisible();
});
