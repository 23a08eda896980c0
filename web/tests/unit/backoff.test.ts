import { expect, test } from "vitest";
import { Backoff } from "../../src/net/backoff";
import { cases } from "./vectors";

type Step = Record<"uptime_ms" | "retry_after" | "random" | "delay_ms", number>;

test.each(cases<{ steps: Step[] }>("backoff"))("$name", ({ steps }) => {
  const backoff = new Backoff();
  const delays = steps.map((step) => backoff.delay(step.uptime_ms, step.retry_after, step.random));
  expect(delays).toEqual(steps.map((step) => step.delay_ms));
});
