import { encode } from "@msgpack/msgpack";
import { afterEach, expect, test, vi } from "vitest";
import { Connection } from "../../src/net/connection";

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

test("it stays away for as long as a refusal asks", () => {
  const sockets: FakeSocket[] = [];
  class FakeSocket {
    static readonly OPEN = 1;
    onmessage?: (message: { data: Uint8Array }) => void;
    onclose?: () => void;
    constructor() {
      sockets.push(this);
    }
    close() {}
  }
  vi.useFakeTimers();
  vi.stubGlobal("window", globalThis);
  vi.stubGlobal("WebSocket", FakeSocket);
  new Connection("", { hello: () => ({ version: 1 }), receive() {}, lost() {} }).open();

  const refusal = { error: "rate_limited", message: "", retry_after: 30 };
  sockets[0]?.onmessage?.({ data: encode({ type: "closing", refusal, retry: true }) });
  sockets[0]?.onclose?.();
  vi.advanceTimersByTime(30_000);
  expect(sockets).toHaveLength(1);
  vi.advanceTimersByTime(1000);
  expect(sockets).toHaveLength(2);
});
