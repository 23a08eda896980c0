import { expect, test, vi } from "vitest";
import { EditQueue } from "../../src/editor/edit-queue";
import { boundsIn, pushInside, turnedInPlace } from "../../src/editor/placement";
import type { Point } from "../../src/protocol/geometry";
import { ghostOf } from "../../src/protocol/ghost";
import { shiftedArea } from "../../src/protocol/origin";
import type { Patch } from "../../src/protocol/rle";
import { boundsOf, layGhostOver, turnedPatch } from "../../src/world/patch";
import { cases } from "./vectors";

const areaOf = ([x, y, width, height]: number[]) => ({ x, y, width, height });

/** Rows of species' numbers, as `"110/100"`. */
function patch(text: string): Patch {
  const rows = text.split("/");
  const cells = Uint8Array.from(rows.join(""), Number);
  return { width: rows[0].length, height: rows.length, cells };
}

type Case = Record<"from" | "cells" | "box", number[]> & { by: Point; turns: number };

test.each(cases<Case>("lifted"))("$name", ({ from, cells, by, turns, box }) => {
  const orientation = { flip: false, turns };
  const wanted = turnedInPlace(areaOf(from), by, orientation);
  const push = pushInside(boundsIn(wanted, areaOf(cells), orientation), { width: 48, height: 24 });
  expect(shiftedArea(wanted, push)).toEqual(areaOf(box));
});

test.each([
  [false, 1, "41/02/03"],
  [false, 2, "004/321"],
  [false, 3, "30/20/14"],
  [true, 0, "321/004"],
  [true, 1, "03/02/41"],
])("cells that are flipped (%s) and turned %i times", (flip, turns, gives) => {
  expect(turnedPatch(patch("123/400"), { flip, turns })).toEqual(patch(gives));
});

test("a ghost changes only the cells that it shows, and may reach beyond the area", () => {
  const cells = patch("111/111");
  const ghost = { ...ghostOf(patch("22/03")), area: areaOf([11, 19, 2, 2]) };
  layGhostOver(cells, areaOf([10, 20, 3, 2]), ghost);
  expect(cells).toEqual(patch("113/111"));
});

test("bounds leave the empty margin out", () => {
  expect(boundsOf(patch("0000/0010/0200"))).toEqual(areaOf([1, 1, 2, 2]));
  expect(boundsOf(patch("00/00"))).toBeUndefined();
});

test("edits keep their order behind one that waits, and go with it if it fails", async () => {
  const queue = new EditQueue(() => {});
  const done: string[] = [];
  const note = (name: string) => queue.add(() => void done.push(name));
  note("at once");
  queue.add(async () => void done.push(await Promise.resolve("read")));
  note("behind");
  expect(done).toEqual(["at once"]);
  await vi.waitFor(() => expect(done).toEqual(["at once", "read", "behind"]));

  queue.add(() => new Promise(() => {}));
  note("dropped");
  queue.drop();
  note("later");
  expect(done.slice(3)).toEqual(["later"]);
});
