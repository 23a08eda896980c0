import { expect, test } from "vitest";
import { Outbox } from "../../src/net/outbox";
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
