import { afterEach, expect, test, vi } from "vitest";
import { ownStamps, saveStamp } from "../../src/editor/own-stamps";
import { readAnimation } from "../../src/net/patterns";
import type { Stamp } from "../../src/protocol/generated";
import { matches } from "../../src/ui/common/search";

afterEach(() => vi.unstubAllGlobals());

function streamed(...pieces: string[]): Response {
  const bytes = pieces.map((piece) => new TextEncoder().encode(piece));
  const pull = (stream: ReadableStreamDefaultController) =>
    bytes.length > 0 ? stream.enqueue(bytes.shift()) : stream.close();
  return new Response(new ReadableStream({ pull }));
}

test("an animation follows its progress, however the stream is cut up", async () => {
  const percents: number[] = [];
  const response = streamed('{"percent":10}\n{"perc', 'ent":90}\n{"bytes":6}\nGI', "F\n{}");
  const gif = await readAnimation(response, (percent) => percents.push(percent));
  expect(percents).toEqual([10, 90]);
  expect(await gif.text()).toBe("GIF\n{}");
});

test.each([
  ['{"error":"too_old","message":"Too long ago."}\n', "Too long ago."],
  ['{"bytes":6}\nGIF', "broke off"],
  ['{"percent":10}\n', "broke off"],
])("%j is no animation", async (body, message) => {
  await expect(readAnimation(streamed(body), () => {})).rejects.toThrow(message);
});

test("a search needs each word, in any order, case or accent", () => {
  expect(matches("GUN  gosper", ["Glider gun", null, "Bill Gosper"])).toBe(true);
  expect(matches("noel", ["Noël"])).toBe(true);
  expect(matches("glider eater", ["Glider gun"])).toBe(false);
});

test("a stamp that cannot be kept says why", () => {
  const setItem = () => {
    throw new DOMException("", "QuotaExceededError");
  };
  vi.stubGlobal("localStorage", { getItem: () => null, setItem });
  expect(() => saveStamp({ portable: false } as Stamp)).toThrow("too large");
  expect(() => saveStamp({ portable: true } as Stamp)).toThrow("storage is full");
  expect(ownStamps()).toEqual([]);
});
