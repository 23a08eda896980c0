import { expect, test } from "vitest";
import { networkOriginIn } from "../../src/social/network-address";

test.each([
  [" http://192.168.1.20:7878/w/abc#key=k ", "http://192.168.1.20:7878"],
  ["192.168.1.20", "http://192.168.1.20:7000"],
  ["pool.local:80", "http://pool.local"],
  ["https://example.org", "https://example.org"],
  ["0.0.0.0:7878", undefined],
  ["localhost", undefined],
  ["my computer", undefined],
  ["ftp://example.org", undefined],
  ["", undefined],
])("the network address in “%s” is %s", (typed, origin) => {
  expect(networkOriginIn(typed, "7000")).toBe(origin);
});
