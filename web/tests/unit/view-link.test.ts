import { expect, test } from "vitest";
import { worldKeyIn } from "../../src/browser/address";
import { placeOf, showPlace, viewIn, withView } from "../../src/social/view-link";
import type { Rect } from "../../src/view/camera";

const KEY = "abcdefghijklmnopqrstuvwxy2";
const WORLD = { width: 200, height: 100 };

test("a view goes after the key, and both survive a sentence and a mail program", () => {
  const view = {
    at: [96, 54] as [number, number],
    zoom: 2.5,
    moment: { generation: 0, before: 7 },
  };
  const link = withView(`/w/a#key=${KEY}`, view);
  expect(link).toBe(`/w/a#key=${KEY}&at=96,54&zoom=2.5&gen=0&before=7`);
  for (const arrived of [link, `${link}).`, encodeURIComponent(link)]) {
    expect([viewIn(arrived), worldKeyIn(arrived)]).toEqual([view, KEY]);
  }
  expect([withView("/w/a", {}), withView("/w/a", { zoom: 2 })]).toEqual(["/w/a", "/w/a#zoom=2"]);
});

test.each(["", "?at=1,2", `#key=${KEY}`, "#at=1&zoom=0&gen=-1", "#gen=99999999999999999999"])(
  "%j names no view",
  (end) => expect(viewIn(`/w/a${end}`)).toEqual({}),
);

test("a place shows the part that its sender saw, and is never outside the world", () => {
  const shown: Rect[] = [];
  const viewport = { show: (area: Rect) => shown.push(area) };
  showPlace(viewport, WORLD, placeOf({ x: 10.5, y: 0.5, width: 50, height: 80 }, WORLD));
  showPlace(viewport, WORLD, { at: [9999, -5], zoom: 10 });
  showPlace(viewport, WORLD, { moment: { generation: 3 } });
  expect(shown).toEqual([
    { x: 10.5, y: 28, width: 50, height: 25 },
    { x: 190, y: -5, width: 20, height: 10 },
  ]);
});
