import { expect, test } from "vitest";
import { retryDelay } from "../../src/net/backoff";

test("the wait doubles with each failure, up to ten seconds", () => {
  const longest = [0, 1, 2, 5, 5000].map((failures) => retryDelay(failures, 1));
  expect(longest).toEqual([500, 1000, 2000, 10_000, 10_000]);
});

test("chance takes off up to half of it", () => {
  expect([0, 0.5, 1].map((random) => retryDelay(2, random))).toEqual([1000, 1500, 2000]);
});
