import { expect, test } from "vitest";
import { Outbox } from "../../src/net/outbox";
import { MAX_UNSAVED } from "../../src/protocol/generated";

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

test("a new connection gets all that was neither saved nor refused, under its old number", () => {
  const { outbox, resent } = outboxWith(5);
  outbox.applied(2);
  outbox.saved(1);
  outbox.refused(4);
  expect(outbox.unanswered.value.map(({ seq }) => seq)).toEqual([3, 5]);
  expect(resent()).toEqual([2, 3, 5]);
});

test("nothing overtakes what is to be resent, and the count goes on", () => {
  const { outbox, sent, add, resent } = outboxWith(1);
  outbox.close();
  expect(add()).toBe(2);
  expect(sent).toEqual([1]);
  expect(resent()).toEqual([1, 2]);
});

test("a full outbox forgets the oldest applied submission, and never an unanswered one", () => {
  const { outbox, add, resent } = outboxWith(MAX_UNSAVED);
  expect(add()).toBeUndefined();
  outbox.applied(1);
  expect([add(), add()]).toEqual([MAX_UNSAVED + 1, undefined]);
  expect(resent()).toEqual(Array.from({ length: MAX_UNSAVED }, (_, index) => index + 2));
});
