import { expect, test } from "vitest";
import {
  type EmbedOptions,
  embedOptionsIn,
  USUAL_EMBED,
  withEmbedOptions,
} from "../../src/social/embed-options";

const EMBED = "http://a/embed/w";

test("an embed's options are read as they were written, also from a query", () => {
  const view: EmbedOptions["view"] = { at: [-3, 40], zoom: 0.25 };
  const options = { view, transparent: true, counter: true, badge: false };
  const link = withEmbedOptions(`${EMBED}#key=v`, options);
  expect(link).toBe(`${EMBED}#key=v&at=-3,40&zoom=0.25&transparent=1&counter=1&badge=0`);
  expect(embedOptionsIn(link)).toEqual({ ...options, problems: [] });
  const typed = `${EMBED}?transparent&counter=TRUE&badge=no&at=-3%2C40&zoom=0.25&utm_source=x`;
  expect(embedOptionsIn(typed)).toEqual({ ...options, problems: [] });
  expect(withEmbedOptions(EMBED, USUAL_EMBED)).toBe(EMBED);
});

test.each([
  ["zoom=0.0", "must be a number above 0, but is “0.0”"],
  ["zoom=4x", "must be a number above 0"],
  ["at=5", "must be a column and a row"],
  ["gen=-1", "must be a whole number"],
  ["badge=maybe", "must be 1 or 0"],
  ["constructor=1", "is not an option"],
])("%s is left out, with a reason", (field, reason) => {
  const problems = [expect.stringContaining(reason)];
  const read = embedOptionsIn(`${EMBED}#${field}&counter=1`);
  expect(read).toEqual({ ...USUAL_EMBED, counter: true, problems });
});
