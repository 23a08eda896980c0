import { expect, test } from "vitest";
import type { Access, Person } from "../../src/protocol/generated";
import { embedSnippet, linksTo } from "../../src/social/links";
import { moderationActionsFor } from "../../src/social/moderation";
import { positionPing } from "../../src/social/ping-position";
import { formatBytes, formatDuration } from "../../src/ui/common/format";

const KEYS = { host: "h", editor: "e", viewer: "v" };

test.each([
  ["open", KEYS, ["", "e", "v", "h"]],
  ["watch", KEYS, ["e", "v", "", "h"]],
  ["private", KEYS, ["e", "v", "h"]],
  ["watch", { untried: "h" }, [""]],
  ["private", { guest: ["g"] }, ["g"]],
])("a world that is %s, with %j, has links with the keys %j", (access, keys, shown) => {
  const links = linksTo({ id: "w", access: access as Access }, keys);
  expect(links.map(({ path }) => path.split("#key=")[1] ?? "")).toEqual(shown);
});

test("an embed has the viewers' key if it needs one, and never another", () => {
  const world = (access: Access) => ({ id: "w", access });
  expect(embedSnippet("http://a", world("watch"), KEYS)).toContain('"http://a/embed/w"');
  expect(embedSnippet("http://a", world("private"), KEYS)).toContain('"http://a/embed/w#key=v"');
  expect(embedSnippet("http://a", world("private"), { editor: "e", guest: ["g"] })).toBeUndefined();
});

test.each<[Partial<Person>, string]>([
  [{ here: true, role: "editor", gestures: 1 }, "demote mute kick ban ban_address revert"],
  [{ muted: true }, "promote demote unmute ban"],
  [{ banned: true, gestures: 2 }, "unban revert"],
  [{ here: true, role: "host", gestures: 1 }, "revert"],
])("%j takes %s", (facts, measures) => {
  const nobody = { id: "", name: "", color: "", here: false, role: null };
  const person = {
    ...nobody,
    muted: false,
    banned: false,
    gestures: 0,
    link: null,
    beyond_undo: false,
    snapshot: null,
    ...facts,
  };
  expect(moderationActionsFor(person).map(({ value }) => value)).toEqual(measures.split(" "));
});

test("a ping that is out of sight is marked at the edge, on the way to it", () => {
  const area = { x: 0, y: 0, width: 200, height: 100 };
  expect(positionPing([199, 3], area, 10)).toEqual({ at: [199, 3] });
  expect(positionPing([1000, 50], area, 10)).toEqual({ at: [190, 50], bearing: 0 });
  expect(positionPing([100, -350], area, 10)).toEqual({ at: [100, 10], bearing: -Math.PI / 2 });
});

test("amounts are shown in the unit that fits", () => {
  expect([0, 1536, 50 * 2 ** 20].map(formatBytes)).toEqual(["0 B", "1.5 KiB", "50 MiB"]);
  expect([-1, 60, 7300].map(formatDuration)).toEqual(["under a minute", "1 minute", "2 hours"]);
});
