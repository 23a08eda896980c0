import { expect } from "@playwright/test";
import { test } from "./support/fixtures";

test.use({ webGl: true, viewport: { width: 760, height: 520 } });

test("hexagons are painted where they are drawn, with and without WebGL", async ({
  server,
  ada,
}) => {
  const world = await server.createWorld({
    rules: "B2/S34H",
    width: 16,
    height: 10,
    edges: "klein:top",
  });
  await ada.join(world.url);
  await expect(ada.outline).toHaveAttribute("data-hexagonal");
  await expect(ada.page.locator('.seam[data-reversed="true"]')).toHaveAttribute(
    "data-side",
    "bottom",
  );

  // This point is in the lower tip of a hexagon, which reaches into the next row.
  const { middleOf, cell } = await ada.layout();
  const [x, y] = middleOf([5, 4]);
  await ada.page.mouse.click(x, y + 0.5 * cell);
  await expect.poll(async () => (await world.cells())[4][5]).toBe("A");
  await world.scatter(40);
  await ada.matches(world);

  await ada.hasNoWebGl();
  await ada.join(world.url);
  await ada.matches(world);
});

test("each of 256 species has its colour, with and without WebGL", async ({ server, ada }) => {
  const colors = Array.from({ length: 256 }, (_, state) => [state, 255 - state, (state * 7) % 256]);
  const rules = `@RULE Many
@TABLE
n_states:256
neighborhood:vonNeumann
symmetries:none
@COLORS
${colors.map((color, state) => `${state} ${color.join(" ")}`).join("\n")}`;
  const world = await server.createWorld({ rules, width: 16, height: 8 });
  await world.paste("x = 6, y = 1, rule = Many\nAOPpAsAyO!", [2, 3]);
  const showsThem = async () => {
    await ada.join(world.url);
    const row = async () => (await ada.cellColors())[3].slice(1, 8);
    await expect.poll(row).toEqual([0, 1, 15, 16, 25, 97, 255].map((state) => colors[state]));
  };
  await showsThem();
  await ada.hasNoWebGl();
  await showsThem();
});
