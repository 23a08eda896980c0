// Node has no localStorage, so these also show that keys are kept without it.

import { expect, test } from "vitest";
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

function joined(world: string, key: string, role: Role): Keyring {
  const keyring = new Keyring(world);
  keyring.add(key);
  keyring.confirm(key, role);
  return keyring;
}
