import { signal } from "@preact/signals";
import { expect, test } from "vitest";
import { KeptWork } from "../../src/browser/kept-work";
import { Draft } from "../../src/editor/draft";
import { UndoHistory } from "../../src/editor/undo-history";
import type { Figure } from "../../src/protocol/generated";
import type { Point } from "../../src/protocol/geometry";
import { cases } from "./vectors";

function draftInWorld() {
  const [origin, size] = [signal<Point>([0, 0]), signal({ width: 16, height: 16 })];
  return { origin, size, draft: new Draft(origin, size) };
}

const paste = (pattern: string): Figure => ({
  type: "paste",
  pattern,
  at: [0, 0],
  flip: false,
  turns: 0,
  replace: false,
});

test.each(cases<{ steps: string[][] }>("draft-undo"))("$name", ({ steps }) => {
  const { draft } = draftInWorld();
  const history = new UndoHistory(draft);
  let seq = 0;
  for (const [at, [words, holds, target]] of steps.entries()) {
    const [action, name] = words.split(" ");
    if (action === "start") history.startDraft();
    if (action === "stop") history.stopDraft();
    if (action === "draw") history.addToDraft({ figures: [paste(name)], origin: [0, 0] });
    if (action === "land") draft.take();
    if (action === "land" || action === "edit") history.edited({ seq: ++seq });
    if (action === "refuse") history.forget((edit) => edit.seq === seq);
    if (action === "undo" || action === "redo") {
      expect(history[`${action}Target`].value, `step ${at}`).toBe(target);
      history[action]();
    }
    const names = draft.figures.value.map((figure) => "pattern" in figure && figure.pattern);
    expect(draft.isOn.value ? names.join("") : "off", `step ${at}`).toBe(holds);
  }
});

test("a draft stays over its cells through a resize, and is whole when that is undone", () => {
  const { draft, origin, size } = draftInWorld();
  const line = (...columns: number[]): Figure => ({
    type: "paint",
    species: 1,
    size: 1,
    points: columns.map((x) => [x, 5]),
  });
  const figures: Figure[] = [line(2, 5), { type: "fill", species: 1, at: [1, 1] }, paste("o!")];
  draft.add({ figures, origin: [0, 0] });

  [origin.value, size.value] = [[4, 0], { width: 8, height: 16 }];
  expect(draft.figures.value).toEqual([line(0, 1), { ...paste("o!"), at: [-4, 0] }]);
  [origin.value, size.value] = [[0, 0], { width: 16, height: 16 }];
  expect(draft.figures.value).toEqual(figures);
});

test("work is kept for the latest worlds, and a tab with none leaves another's alone", () => {
  const tab = (world: number) => new KeptWork<string>("drafts", `world ${world}`);
  const idle = tab(16);
  expect(idle.load()).toBeUndefined();
  for (let world = 0; world <= 16; world++) tab(world).save(`work ${world}`);
  idle.save(undefined);
  expect([0, 1, 16].map((world) => tab(world).load())).toEqual([undefined, "work 1", "work 16"]);

  const reloaded = tab(16);
  reloaded.load();
  reloaded.save(undefined);
  expect(tab(16).load()).toBeUndefined();
});
