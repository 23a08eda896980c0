import { expect } from "@playwright/test";
import { path, test } from "./support/fixtures";
import { pictureOf } from "./support/server";

/** Each is chosen by its keys, dragged, and then gives this. */
const SHAPES = [
  { keys: "l", drag: "2,2 5,3", gives: /^2,2 DD\.\.\/\.DDD$/ },
  { keys: "r", drag: "6,5 3,3", gives: /^3,3 DDDD\/D\.\.D\/DDDD$/ },
  { keys: "o", drag: "-2,4 12,14", gives: /^0,4 [D./]*\/\.{12}D\// },
  { keys: "r Shift+F Shift+M", drag: "1,1 2,2", gives: /^1,1 DD\.{42}DD\/DD\.{42}DD$/ },
  { keys: "c ] ]", drag: "4,4 23,13", gives: /^4,4 (?=.*D\.)([D.]{20}\/){9}[D.]{20}$/ },
];

test("a shape comes out as previewed, for everyone, and is one undo", async ({
  world,
  ada,
  ben,
}) => {
  await Promise.all([ada.join(world.url), ben.join(world.url)]);
  await ada.press("-", "5");
  for (const { keys, drag, gives } of SHAPES) {
    await test.step(keys, async () => {
      await ada.press(...keys.split(" "));
      await ada.hold(path(drag));
      let previewed = "";
      await expect(async () => {
        previewed = pictureOf(await ada.sees({ ghosts: true }));
        expect(previewed).toMatch(gives);
      }).toPass();
      expect(await world.picture()).toBe("nothing");

      await ada.page.mouse.up();
      await expect.poll(() => world.picture()).toBe(previewed);
      await ben.matches(world);
      await ada.press("ControlOrMeta+z");
      await expect.poll(() => world.picture()).toBe("nothing");
    });
  }
});

test("an outline holds a flood fill, and water", async ({ world, ada }) => {
  await ada.join(world.url);
  await ada.button("brick").click();
  await ada.button("Shapes").click();
  await ada.button("Ellipse").click();
  await ada.drag(path("5,2 40,20"));

  await ada.button("Fills").click();
  await ada.button("water").click();
  await ada.pointAt([20, 10]);
  await expect.poll(async () => (await ada.sees({ ghosts: true }))[10]).toMatch(/^\.+D+E+D+\.+$/);
  const previewed = await ada.sees({ ghosts: true });
  await ada.drag(path("20,10"));
  await expect.poll(() => world.cells()).toEqual(previewed);

  await world.submit({ type: "step", generations: 60 });
  expect(await world.cells()).toEqual(previewed);
  await ada.press("ControlOrMeta+z");
  await expect.poll(() => world.population("water")).toBe(0);
  expect(await world.population("brick")).toBeGreaterThan(0);
});

test("a mirrored spray shows at once, as the server will draw it", async ({
  world,
  ada,
  cable,
}) => {
  await ada.join(cable.route(world.url));
  cable.stall();
  await ada.press("a", "Shift+M", "Shift+M", "Shift+M");
  await ada.drag(path("2,2 20,8"));
  await expect.poll(async () => pictureOf(await ada.sees())).not.toBe("nothing");
  const predicted = await ada.sees();
  expect(predicted).toEqual(predicted.map((row) => [...row].reverse().join("")).reverse());

  cable.mend();
  await expect.poll(() => world.cells()).toEqual(predicted);
  await ada.press("ControlOrMeta+z");
  await expect.poll(() => world.picture()).toBe("nothing");
});

test("the square tip, the eraser and the eyedropper", async ({ world, ada }) => {
  await ada.join(world.url);
  await ada.press("5", "]", "Shift+B");
  await ada.drag(path("4,4"));
  await ada.press("2", "e", "[", "[");
  await ada.drag(path("3,3 4,3"));
  await expect.poll(() => world.picture()).toBe("2,2 DDDDD/D...D/D...D/DDDDD/DDDDD");

  await ada.press("i");
  await ada.drag(path("2,2"));
  await expect(ada.button("brick")).toHaveAttribute("aria-pressed", "true");
  await ada.drag(path("3,3"));
  await expect.poll(() => world.picture()).toBe("2,2 DDDDD/DDD.D/DDD.D/DDDDD/DDDDD");
});

test("a glider is drafted in a running world, seen as a ghost, and flies", async ({
  server,
  ada,
  ben,
}) => {
  const world = await server.createWorld({ paused: false, edges: "wrap" });
  await Promise.all([ada.join(world.url), ben.join(world.url)]);
  await ada.press("d", "[", "[");
  for (const stroke of ["11,10", "12,11", "10,12 12,12", "20,20"]) await ada.drag(path(stroke));
  await ada.press("ControlOrMeta+z");

  const ghostsOf = async (player: typeof ben) => pictureOf(await player.sees({ ghosts: true }));
  await expect.poll(() => ghostsOf(ben)).toBe("10,10 .A./..A/AAA");
  await expect(ben.outline).toContainText("’s draft");
  expect(await ghostsOf(ada)).toBe("10,10 .A./..A/AAA");
  expect(await world.population("standard")).toBe(0);

  await ada.press("Enter");
  await expect(ben.outline).not.toContainText("’s draft");
  await expect.poll(() => world.picture()).toMatch(/^(?!10,10 )\d/);
  await ada.drag(path("30,3 40,3"));
  await ada.press("Escape", "Space");
  await expect
    .poll(() => world.status())
    .toMatchObject({ paused: true, population: { standard: 5 } });
  await ben.matches(world);
  // The discarded draft comes back, then its stroke goes, and then the glider.
  await ada.press("ControlOrMeta+z", "ControlOrMeta+z", "Escape", "ControlOrMeta+z");
  await expect.poll(() => world.population("standard")).toBe(0);
});
