import { expect, test } from "vitest";
import { keyIn, pageAt, withoutEndPunctuation, worldKeyIn } from "../../src/browser/address";
import { isVisible } from "../../src/protocol/text";

const KEY = "0123456789abcdefghjkmnpqrs";
const ENDINGS = [
  ...".,;:!?)]>\"'`*_~|…。»”\u200b%",
  "",
  "...",
  ").",
  "**",
  "'s",
  "。好",
  " ok",
  "&x=1",
];

test.each(ENDINGS)("a link followed by %j leads where the link does", (ending) => {
  const keyed = new URL(`http://a/w/abc123#key=${KEY}${ending}`);
  expect(worldKeyIn(keyed.href)).toBe(KEY);
  const plain = new URL(`http://a/w/abc123${ending}`);
  expect(pageAt(plain.pathname.slice(1))).toEqual({ page: "world", worldId: "abc123" });
});

test("a link whose # a mail program has escaped still works", () => {
  const path = `embed/abc123%23key%3D${KEY}.`;
  expect(pageAt(path)).toEqual({ page: "embed", worldId: "abc123" });
  expect(worldKeyIn(`http://a/${path}`)).toBe(KEY);
});

test("an admin key is taken whole, and only then without its end", () => {
  expect(worldKeyIn("http://a/w/b#key=my+own/key==")).toBe("my+own/key==");
  expect(keyIn(`http://a/admin#key=${KEY}!`)).toBe(`${KEY}!`);
  expect(withoutEndPunctuation("my+own/key==).")).toBe("my+own/key==");
});

test("a name needs something that can be seen", () => {
  expect(["", " ", "\u200b", "\u3164", "\u2800\u2060"].filter(isVisible)).toEqual([]);
  expect(["池", ".", "\u200bA", "🐟"].every(isVisible)).toBe(true);
});
