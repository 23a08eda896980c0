import { beforeEach, expect, test, vi } from "vitest";
import { Rewind } from "../../src/world/rewind";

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

test("scrubbing waits for each answer, then asks for the latest wish only", () => {
  const { asked, show, scrub } = setUp();
  scrub(90, 80, 70);
  expect(asked).toEqual([90]);
  show(90);
  show(70);
  scrub(70);
  expect(asked).toEqual([90, 70]);
});

test("a moment that brings no frame does not hold up the next for long", () => {
  const { rewind, asked, show, scrub } = setUp();
  scrub(50);
  show(50);
  rewind.goTo({ generation: 50, before: 7 });
  scrub(40);
  vi.advanceTimersByTime(200);
  expect(asked).toEqual([50, 50, 40]);
});

test("after a refusal the view stays where it was", () => {
  const { rewind, asked, show, scrub } = setUp();
  scrub(50);
  show(50);
  scrub(1);
  rewind.refused();
  expect([rewind.moment.value, asked]).toEqual([{ generation: 50 }, [50, 1]]);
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
