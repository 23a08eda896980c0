// Node has no localStorage, so these also show that keys are kept without it.

import { expect, test } from "vitest";
import { bestKey, signInAdmin, signOutAdmin } from "../../src/net/credentials";
import { Keyring } from "../../src/net/keyring";
import type { Role } from "../../src/protocol/generated";

test("a host joins as host, whichever link is opened later", () => {
  new Keyring("made").keep({ host: "h", editor: "e", viewer: "v" });
  new Keyring("made").add("v");
  expect(new Keyring("made").best).toBe("h");
});

test("a new key is tried first, and the old one is still there if it fails", () => {
  const keyring = joined("retried", "v", "viewer");
  keyring.add("wrong");
  expect(keyring.best).toBe("wrong");
  keyring.forget("wrong");
  expect(keyring.best).toBe("v");
});

test("a demotion does not make an editor's key pass for a viewer's", () => {
  const keyring = joined("demoted", "e", "viewer");
  expect(keyring.held).toEqual({ guest: ["e"] });
});

test("a promotion costs no key, and the better one comes first again after it", () => {
  joined("promoted", "e", "editor");
  const keyring = joined("promoted", "v", "editor");
  keyring.confirm("v", "viewer");
  expect(keyring.held.guest).toEqual(["e", "v"]);
});

test("late news of an old key leaves the fresh one alone", () => {
  const keyring = joined("renewed", "old", "host");
  keyring.keep({ host: "new", editor: "e", viewer: "v" });
  keyring.confirm("old", "host");
  keyring.forget("old");
  expect(keyring.best).toBe("new");
});

test.each<[Role | "untried", string | undefined]>([
  ["viewer", "lost_link"],
  ["untried", "lost_link"],
  ["editor", undefined],
  ["host", undefined],
])("whoever loses their last key, as %s, is held back by %s", (role, reason) => {
  const keyring = new Keyring(`lost-${role}`);
  keyring.add("k");
  if (role !== "untried") keyring.confirm("k", role);
  keyring.reject("k");
  expect([keyring.best, keyring.held.onlyWatches]).toEqual([undefined, reason]);
  keyring.add("new");
  expect(keyring.held.onlyWatches).toBeUndefined();
});

test("an editor who opens a viewer link watches until they say otherwise", () => {
  joined("both", "e", "editor");
  const keyring = joined("both", "v", "viewer");
  keyring.confirm("e", "viewer");
  expect(keyring.held.onlyWatches).toBe("viewer_link");
  keyring.stopOnlyWatching();
  expect([keyring.best, keyring.held.onlyWatches]).toEqual(["e", undefined]);
});

test("a viewer's new link comes before the one that it replaces", () => {
  joined("replaced", "old", "viewer");
  expect(joined("replaced", "new", "viewer").best).toBe("new");
});

test("a host is asked to keep their link until they have, and again once it is renewed", () => {
  const keyring = new Keyring("kept");
  const keptAfter = (host: string) => {
    keyring.keep({ host, editor: "e", viewer: "v" });
    return keyring.held.hostLinkKept;
  };
  expect(keptAfter("h")).toBeUndefined();
  keyring.markHostLinkKept();
  expect([keptAfter("h"), keptAfter("renewed")]).toEqual([true, undefined]);
  expect(joined("linked", "h", "host").held.hostLinkKept).toBe(true);
});

test("signing out also removes an admin key that came in a world's link", () => {
  signInAdmin("admin");
  const keyring = joined("visited", "admin", "host");
  signOutAdmin();
  expect(keyring.best).toBeUndefined();
});

function joined(world: string, key: string, role: Role): Keyring {
  const keyring = new Keyring(world);
  keyring.add(key);
  keyring.confirm(key, role);
  return keyring;
}

test("a seat's key goes before the host's and the admin's, and outlasts new keys", () => {
  const keyring = new Keyring("match");
  keyring.keepSeats({ seat: "s", invitation: "i" });
  keyring.keep({ host: "h", editor: "e", viewer: "v" });
  keyring.add("i");
  signInAdmin("admin");
  expect(bestKey("match")).toBe("s");
  signOutAdmin();
  keyring.reject("s");
  expect(bestKey("match")).toBe("h");
});
