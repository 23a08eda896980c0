import { beforeEach, expect, test, vi } from "vitest";
import type { Moment } from "../../src/protocol/generated";
import { Rewind } from "../../src/world/rewind";
import { cases } from "./vectors";

const PRESENT = 100;
const A_FRAME_MS = 34;

function setUp(speed = 10) {
  const asked: (number | null)[] = [];
  const rewind = new Rewind(
    (request) => request.type === "rewind" && asked.push(request.to?.generation ?? null),
    () => speed,
  );
  rewind.receiveFrame({ generation: PRESENT });
  const show = (generation: number) => rewind.receiveFrame({ generation, live: PRESENT });
  const scrub = (...generations: number[]) => {
    for (const generation of generations) rewind.goTo({ generation });
  };
  return { rewind, asked, show, scrub };
}

beforeEach(() => {
  vi.useFakeTimers();
});

type Step = { moment: Moment | null; sent: (Moment | null)[] } & (
  | { do: "go_to"; with?: Moment }
  | { do: "frame"; with: { generation: number; live: number } }
  | { do: "step" | "speed" | "wait" | "reconnected"; with: number }
  | { do: "refused" | "play" | "lost" }
);

test.each(cases<{ steps: Step[] }>("rewind"))("$name", ({ steps }) => {
  const sent: unknown[] = [];
  let speed = 10;
  const rewind = new Rewind(
    (request) => sent.push(request),
    () => speed,
  );
  rewind.receiveFrame({ generation: PRESENT });
  for (const step of steps) {
    if (step.do === "go_to") rewind.goTo(step.with);
    else if (step.do === "step") rewind.step(step.with);
    else if (step.do === "frame") rewind.receiveFrame(step.with);
    else if (step.do === "refused") rewind.refused();
    else if (step.do === "speed") speed = step.with;
    else if (step.do === "wait") vi.advanceTimersByTime(step.with);
    else if (step.do === "reconnected") {
      rewind.receiveFrame({ generation: step.with });
      rewind.reconnected();
    } else rewind.play(step.do === "play");
    const requests = step.sent.map((to) => ({ type: "rewind", to }));
    expect([rewind.moment.value ?? null, sent.splice(0)]).toEqual([step.moment, requests]);
  }
});

test.each([1, 15, 1000])("the past plays at a speed of %i, up to the present", (speed) => {
  const { rewind, asked, scrub } = setUp(speed);
  scrub(0);
  rewind.play(true);
  const wholeMs = (1000 * PRESENT) / speed;
  vi.advanceTimersByTime(0.9 * wholeMs);
  expect(rewind.playing.value).toBe(true);
  vi.advanceTimersByTime(0.1 * wholeMs + A_FRAME_MS);
  expect([rewind.playing.value, asked.at(-1)]).toEqual([false, null]);
});

test("it is the past until a frame shows the present again", () => {
  const { rewind, show, scrub } = setUp();
  scrub(50);
  show(50);
  rewind.goTo();
  expect(rewind.inPast.value).toBe(true);
  rewind.receiveFrame({ generation: PRESENT });
  expect(rewind.inPast.value).toBe(false);
});
