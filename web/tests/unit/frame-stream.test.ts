import { beforeEach, expect, test, vi } from "vitest";
import { FrameStream } from "../../src/net/frame-stream";
import { ACK_BYTES, ACK_INTERVAL_MS, type Frame, type Request } from "../../src/protocol/generated";

const MISFIT = 13;

const ack = (frame: number) => ({ type: "ack", frame });

function setUp() {
  const sent: Request[] = [];
  const applied: number[] = [];
  const stream = new FrameStream(
    (request) => sent.push(request),
    ({ number }) => {
      if (number === MISFIT) throw new Error("does not fit");
      applied.push(number);
    },
  );
  const receive = (number: number, rest: Partial<Frame> = {}, bytes = 10) =>
    stream.receive({ number, generation: 0, chunks: [], ...rest }, bytes);
  return { stream, sent, applied, receive };
}

beforeEach(() => {
  vi.useFakeTimers();
});

test("it acknowledges on arrival once an interval has passed, and the last frame later", () => {
  const { sent, receive } = setUp();
  for (const number of [1, 2, 3, 4]) {
    receive(number);
    vi.advanceTimersByTime(ACK_INTERVAL_MS / 4);
  }
  expect(sent.splice(0)).toEqual([ack(1)]);
  receive(5);
  receive(6);
  expect(sent.splice(0)).toEqual([ack(5)]);
  vi.advanceTimersByTime(5 * ACK_INTERVAL_MS);
  expect(sent).toEqual([ack(6)]);
});

test("a large frame is shown and acknowledged with its last piece", () => {
  const { sent, applied, receive } = setUp();
  receive(1);
  receive(2, { more: true }, ACK_BYTES);
  expect([applied, sent]).toEqual([[1], [ack(1)]]);
  receive(2);
  expect([applied, sent]).toEqual([
    [1, 2, 2],
    [ack(1), ack(2)],
  ]);
});

test("after a misfit it asks once for a resync, and skips frames until a reset", () => {
  const { sent, applied, receive } = setUp();
  receive(MISFIT);
  receive(14);
  vi.advanceTimersByTime(ACK_INTERVAL_MS);
  receive(15, { reset: { width: 8, height: 8 } });
  receive(16);
  expect(sent).toEqual([ack(MISFIT), { type: "resync" }, ack(14)]);
  expect(applied).toEqual([15, 16]);
});

test("a hidden tab acknowledges nothing until it shows again", () => {
  const { stream, sent, receive } = setUp();
  stream.suspend(true);
  receive(1, {}, ACK_BYTES);
  vi.advanceTimersByTime(ACK_INTERVAL_MS);
  expect(sent).toEqual([]);
  stream.suspend(false);
  expect(sent).toEqual([ack(1)]);
});

test("nothing from a lost connection reaches the next one", () => {
  const { stream, sent, applied, receive } = setUp();
  receive(6);
  receive(7);
  receive(8, { more: true });
  stream.restart();
  vi.advanceTimersByTime(ACK_INTERVAL_MS);
  receive(1);
  expect([applied, sent]).toEqual([
    [6, 7, 1],
    [ack(6), ack(1)],
  ]);
});
