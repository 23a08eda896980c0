import { expect, test } from "vitest";
import { FrameStream } from "../../src/net/frame-stream";
import { ACK_BYTES, ACK_FRAMES, type Frame, type Request } from "../../src/protocol/generated";

const BAD_FRAME = 13;

const ack = (frame: number) => ({ type: "ack", frame });

function setUp() {
  const sent: Request[] = [];
  const applied: number[] = [];
  const stream = new FrameStream(
    (request) => sent.push(request),
    ({ number }) => {
      if (number === BAD_FRAME) throw new Error("does not fit");
      applied.push(number);
    },
  );
  const receive = (number: number, rest: Partial<Frame> = {}, bytes = 10) =>
    stream.receive({ number, generation: 0, chunks: [], ...rest }, bytes);
  return { stream, sent, applied, receive };
}

test("it acknowledges one in so many small frames", () => {
  const { sent, receive } = setUp();
  for (let number = 101; number <= 101 + 2 * ACK_FRAMES; number++) receive(number);
  expect(sent).toEqual([ack(100 + ACK_FRAMES), ack(100 + 2 * ACK_FRAMES)]);
});

test("a large frame is shown and acknowledged with its last piece", () => {
  const { sent, applied, receive } = setUp();
  receive(1);
  receive(2, { more: true }, ACK_BYTES);
  expect([applied, sent]).toEqual([[1], []]);
  receive(2);
  expect([applied, sent]).toEqual([[1, 2, 2], [ack(2)]]);
});

test("after a mismatch it asks once for a resync, and skips frames until a reset", () => {
  const { sent, applied, receive } = setUp();
  receive(BAD_FRAME);
  receive(14, {}, ACK_BYTES);
  receive(15, { reset: { width: 8, height: 8 } });
  receive(16);
  expect(sent).toEqual([{ type: "resync" }, ack(14)]);
  expect(applied).toEqual([15, 16]);
});

test("a hidden tab acknowledges nothing until it shows again", () => {
  const { stream, sent, receive } = setUp();
  stream.suspend(true);
  receive(1, {}, ACK_BYTES);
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
  stream.suspend(false);
  receive(1);
  expect([applied, sent]).toEqual([[6, 7, 1], []]);
});
