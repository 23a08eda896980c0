import { expect, test } from "vitest";
import { MOST_IN_FLIGHT, MOST_POINTS, Outbox } from "../../src/net/outbox";
import { MAX_STROKE_POINTS, type Submit } from "../../src/protocol/generated";
import type { Point } from "../../src/protocol/geometry";
import { cases } from "./vectors";

function outboxWith(count: number) {
  const sent: number[] = [];
  const outbox = new Outbox(({ seq }) => sent.push(seq));
  outbox.open();
  const add = () => outbox.add({ type: "clear" });
  for (let added = 0; added < count; added++) add();
  const resent = () => {
    sent.length = 0;
    outbox.open();
    return sent;
  };
  return { outbox, sent, add, resent };
}

interface Case {
  steps: Partial<Record<"add" | "accepted" | "applied" | "saved" | "refused", number>>[];
  resent: [first: number, last: number][];
}

test.each(cases<Case>("outbox"))("$name", ({ steps, resent: ranges }) => {
  const { outbox, add, resent } = outboxWith(0);
  for (const step of steps) {
    expect(Array.from({ length: step.add ?? 0 }, add).filter(Boolean)).toHaveLength(
      step.accepted ?? 0,
    );
    if (step.applied) outbox.applied(step.applied);
    if (step.saved) outbox.saved(step.saved);
    if (step.refused) outbox.refused(step.refused);
  }
  const numbers = ranges.flatMap(([first, last]) =>
    Array.from({ length: last - first + 1 }, (_, index) => first + index),
  );
  expect(resent()).toEqual(numbers);
});

test("nothing overtakes what is to be resent, and the count goes on", () => {
  const { outbox, sent, add, resent } = outboxWith(1);
  outbox.close();
  expect(add()).toBe(2);
  expect(sent).toEqual([1]);
  expect(resent()).toEqual([1, 2]);
});

/** A brush that goes on along one row, a piece in each frame. */
function brushing() {
  const sent: Submit[] = [];
  const outbox = new Outbox((submit) => sent.push(submit));
  let x = 0;
  const brush = ({ cells = 3, gesture = 1, size = 1, origin = [0, 0] as Point } = {}) => {
    const points = Array.from({ length: cells + 1 }, (_, at): Point => [x + at, 0]);
    x += cells;
    return outbox.add({ type: "paint", species: 1, size, points }, gesture, origin);
  };
  const lengths = () => sent.map(({ intent }) => ("points" in intent ? intent.points.length : 0));
  return { outbox, sent, brush, lengths };
}

test("a minute of brushing waits as a few strokes, with every cell", () => {
  const { outbox, brush, lengths } = brushing();
  for (let frame = 0; frame < 3600; frame++) brush();
  outbox.open();
  expect(lengths()).toEqual([MAX_STROKE_POINTS, MAX_STROKE_POINTS, 3 * 3600 - 2 * 4095 + 1]);
});

test("only what never left is joined, within one gesture, brush and origin", () => {
  const { outbox, brush } = brushing();
  outbox.open();
  brush();
  outbox.close();
  const changes = [{}, {}, { gesture: 2 }, { gesture: 2, size: 2 }];
  expect(changes.map((change) => brush(change))).toEqual([2, 2, 3, 4]);
  expect(brush({ gesture: 2, size: 2, origin: [4, 0] })).toBe(5);
});

test("strokes are joined too while a connection is open but silent", () => {
  const { outbox, sent, brush, lengths } = brushing();
  outbox.open();
  for (let frame = 0; frame < MOST_IN_FLIGHT + 100; frame++) brush();
  outbox.add({ type: "undo" });
  expect(sent).toHaveLength(MOST_IN_FLIGHT);
  outbox.applied(1);
  expect(lengths().slice(MOST_IN_FLIGHT)).toEqual([301, 0]);
});

test("too many points fill it, until the server answers", () => {
  const { outbox, brush } = brushing();
  let last = 0;
  while (!outbox.isFull.value) last = brush({ cells: 3999 }) ?? 0;
  expect([last, brush()]).toEqual([MOST_POINTS / 4000, undefined]);
  outbox.applied(1);
  expect(outbox.isFull.value).toBe(false);
});
