import { decode, encode } from "@msgpack/msgpack";
import { afterEach, expect, test, vi } from "vitest";
import { Connection } from "../../src/net/connection";
import { PING_INTERVAL_MS, SILENCE_LIMIT_MS } from "../../src/protocol/generated";

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

/** Returns each socket that the connection makes. */
function connect() {
  const sockets: FakeSocket[] = [];
  class FakeSocket {
    static readonly OPEN = 1;
    readonly readyState = FakeSocket.OPEN;
    readonly sent: unknown[] = [];
    onmessage?: (message: { data: Uint8Array }) => void;
    onclose?: () => void;
    constructor() {
      sockets.push(this);
    }
    send(bytes: Uint8Array) {
      this.sent.push(decode(bytes));
    }
    close() {}
  }
  vi.useFakeTimers();
  vi.stubGlobal("window", globalThis);
  vi.stubGlobal("WebSocket", FakeSocket);
  new Connection("", { hello: () => ({ version: 1 }), receive() {}, lost() {} }).open();
  return sockets;
}

test("it stays away for as long as a refusal asks", () => {
  const sockets = connect();
  const refusal = { error: "rate_limited", message: "", retry_after: 30 };
  sockets[0]?.onmessage?.({ data: encode({ type: "closing", refusal, retry: true }) });
  sockets[0]?.onclose?.();
  vi.advanceTimersByTime(30_000);
  expect(sockets).toHaveLength(1);
  vi.advanceTimersByTime(1000);
  expect(sockets).toHaveLength(2);
});

test("it pings only when it has heard nothing, and gives up if that goes on", () => {
  const sockets = connect();
  const [socket] = sockets;
  for (let seq = 0; seq < 5; seq++) {
    vi.advanceTimersByTime(PING_INTERVAL_MS - 1);
    socket.onmessage?.({ data: encode({ type: "saved", seq }) });
  }
  vi.advanceTimersByTime(PING_INTERVAL_MS - 1);
  expect(socket.sent).toEqual([]);
  vi.advanceTimersByTime(1);
  expect(socket.sent).toEqual([{ type: "ping" }]);
  vi.advanceTimersByTime(SILENCE_LIMIT_MS + 2 * PING_INTERVAL_MS);
  expect(sockets).toHaveLength(2);
});
