import { expect, test, vi } from "vitest";
import { SUBSCRIBE_EVERY_MS, Subscriptions } from "../../src/net/subscriptions";
import type { Window } from "../../src/protocol/generated";

const SCREEN = { width: 800, height: 600 };
const at = (x: number): Window => ({ area: { x, y: 0, width: 9, height: 9 } });

function setUp() {
  vi.useFakeTimers();
  const sent: Window[][] = [];
  const subscriptions = new Subscriptions(
    (request) => request.type === "subscribe" && sent.push(request.windows),
    () => SCREEN,
  );
  return { subscriptions, sent };
}

test("the first hello names only the screen, and a later one what is wanted, the view first", () => {
  const { subscriptions } = setUp();
  expect(subscriptions.introduce()).toEqual([{ pixels: SCREEN }]);
  subscriptions.want("selection", at(1));
  subscriptions.want("map", at(2));
  subscriptions.want("view", at(3));
  subscriptions.want("map");
  expect(subscriptions.introduce()).toEqual([at(3), at(1)]);
});

test("of a quick pan the start and the end are sent, and nothing twice", () => {
  const { subscriptions, sent } = setUp();
  for (const x of [1, 2, 3]) subscriptions.want("view", at(x));
  expect(sent).toEqual([[at(1)]]);
  vi.advanceTimersByTime(3 * SUBSCRIBE_EVERY_MS);
  subscriptions.want("view", at(3));
  expect(sent).toEqual([[at(1)], [at(3)]]);
});
