import { expect, test } from "vitest";
import type { Access, Person } from "../../src/protocol/generated";
import { embedPath, linksTo } from "../../src/social/links";
import { banLoopholes, linkLoophole, renewalLoophole } from "../../src/social/loopholes";
import { moderationActionsFor } from "../../src/social/moderation";
import { positionPing } from "../../src/social/ping-position";
import { formatBytes, formatDay, formatDuration } from "../../src/ui/common/format";
import { groupSnapshots } from "../../src/ui/drawer/snapshot-groups";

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
  expect(embedPath(world("watch"), KEYS)).toBe("/embed/w");
  expect(embedPath(world("private"), KEYS)).toBe("/embed/w#key=v");
  expect(embedPath(world("private"), { editor: "e", guest: ["g"] })).toBeUndefined();
});

test.each<[Partial<Person>, string]>([
  [{ here: true, role: "editor", gestures: 1 }, "demote mute kick ban ban_address revert"],
  [{ muted: true }, "promote demote unmute ban ban_address"],
  [{ banned: true, gestures: 2 }, "ban_address unban revert"],
  [{ role: "editor", beyond_undo: true }, "demote mute ban ban_address revert"],
  [{ here: true, role: "host", gestures: 1 }, "revert"],
])("%j takes %s", (facts, measures) => {
  const nobody = { id: "", name: "", color: "", here: false, role: null };
  const past = { link: null, beyond_undo: false, snapshot: null };
  const person = { ...nobody, ...past, muted: false, banned: false, gestures: 0, ...facts };
  expect(moderationActionsFor(person).map(({ value }) => value)).toEqual(measures.split(" "));
});

test.each<[Access, ...(Access | undefined)[]]>([
  ["open", "watch", "private", "watch"],
  ["watch", undefined, "private", undefined],
  ["private", undefined, undefined, undefined],
])("in a world that is %s, each pointless link or renewal has its fix", (access, ...fixes) => {
  const found = [
    linkLoophole("viewer", access),
    renewalLoophole("viewer", access),
    renewalLoophole("editor", access),
  ];
  expect(found.map((it) => it?.fix)).toEqual(fixes.map((access) => access && { access }));
  expect(renewalLoophole("host", access)).toBeUndefined();
});

test.each<[Person["link"], Access, string[]]>([
  [null, "open", ["Make it View only"]],
  ["editor", "open", ["Make it View only", "Renew the editor link"]],
  ["viewer", "watch", ["Make it Private"]],
  ["viewer", "private", ["Renew the viewer link"]],
  [null, "private", []],
])(
  "a ban of somebody with the link %s, in a world that is %s, offers %j",
  (link, access, fixes) => {
    expect(banLoopholes(link, access).map(({ action }) => action)).toEqual(fixes);
  },
);

test("snapshots are grouped by the player's own days, the newest first", () => {
  const at = (day: number, hour: number, minute = 0) =>
    +new Date(2026, 2, day, hour, minute) / 1000;
  const times = [
    at(1, 9),
    at(1, 23, 59),
    at(2, 0),
    at(3, 0),
    at(3, 11),
    at(3, 11, 1),
    at(3, 12, 5),
  ];
  const rest = { name: "", about: "", generation: 0, width: 8, height: 8 };
  const groups = groupSnapshots(
    times.map((time, id) => ({ id, time, ...rest })),
    at(3, 12),
  );
  expect(groups.map(({ heading, snapshots }) => [heading, snapshots.map(({ id }) => id)])).toEqual([
    ["The last hour", [6, 5]],
    ["Earlier today", [4, 3]],
    ["Yesterday", [2]],
    [formatDay(at(1, 9)), [1, 0]],
  ]);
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
