// Node has no localStorage, so these also show that keys are kept without it.

import { expect, test } from "vitest";
import { Keyring } from "../../src/net/keyring";

test("a host joins as host, and invites as editor", () => {
  new Keyring("made").keep({ host: "h", editor: "e", viewer: "v" });
  const keyring = new Keyring("made");
  expect(keyring.best).toBe("h");
  expect(keyring.invitation("private")).toEqual({ path: "/w/made#key=e", canEdit: true });
  expect(keyring.invitation("open")).toEqual({ path: "/w/made", canEdit: true });
});

test("a key from a link is not passed on while it might be the host's", () => {
  const keyring = new Keyring("linked");
  keyring.add("h");
  expect(keyring.invitation("watch")).toEqual({ path: "/w/linked", canEdit: false });
  keyring.confirm("h", "host");
  expect(keyring.invitation("watch")).toEqual({ path: "/w/linked", canEdit: false });
});

test("a new key is tried first, and the old one is still there if it fails", () => {
  const keyring = new Keyring("retried");
  keyring.confirm("v", "viewer");
  keyring.add("wrong");
  expect(keyring.best).toBe("wrong");
  keyring.forget("wrong");
  expect(keyring.best).toBe("v");
});
