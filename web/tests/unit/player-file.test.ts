import { readFileSync } from "node:fs";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { readStored, storedNames, writeStored } from "../../src/browser/storage";
import { keepIdentityIn, playerSecret } from "../../src/net/identity";
import { Keyring } from "../../src/net/keyring";
import { isPlayerFile } from "../../src/player-file/format";
import { mergeEntries } from "../../src/player-file/merge";
import { readPlayerFile } from "../../src/player-file/read";
import { addPlayerFile, writePlayerFile } from "../../src/player-file/transfer";

/** As version 1 was first written. It must stay readable, so it is never written again. */
const FIXTURE = readFileSync("tests/fixtures/player-v1.json", "utf8");
const { stored: CARRIED } = JSON.parse(FIXTURE);
const [HOSTED, VISITED] = ["4h7kq2m9xa", "commons"];

let room = Number.POSITIVE_INFINITY;

/** Node has no localStorage. As there, the values are this one's own properties. */
class Storage {
  [name: string]: unknown;
  getItem(name: string) {
    return this[name] ?? null;
  }
  setItem(name: string, value: string) {
    if (value.length > room) throw new DOMException("Full", "QuotaExceededError");
    this[name] = value;
  }
  removeItem(name: string) {
    delete this[name];
  }
}

beforeEach(() => {
  room = Number.POSITIVE_INFINITY;
  vi.stubGlobal("localStorage", new Storage());
  // Test files may share modules, and what another could not store is still held in memory.
  for (const name of storedNames()) writeStored(name, undefined);
});
afterEach(() => vi.unstubAllGlobals());

const read = (content: string | Buffer<ArrayBuffer>) => readPlayerFile(new Blob([content]));
const add = async (content = FIXTURE) => addPlayerFile(await read(content));
const everything = () => Object.fromEntries(storedNames().map((name) => [name, readStored(name)]));
const changed = (stored: object) => JSON.stringify({ ...JSON.parse(FIXTURE), stored });

test("a new browser gets all of a file of version 1, and writes the same again", async () => {
  expect(await add()).toEqual({ worlds: 2, stamps: 1 });
  expect(everything()).toEqual(CARRIED);
  expect(readStored("name")).toBe("Zoë 池");
  expect(localStorage.getItem("lifepool/name")).toBe('"Zoë 池"');
  expect(JSON.parse(writePlayerFile("http://a/")).stored).toEqual(CARRIED);
  expect(await add()).toEqual({ worlds: 0, stamps: 0 });
  expect(everything()).toEqual(CARRIED);
});

test("a browser that is in use loses nothing", async () => {
  const stamp = { ...CARRIED.stamps[0], pattern: "x = 1, y = 1\no!" };
  const worlds = ["own", VISITED, HOSTED].map((id) => ({ id, name: id }));
  writeStored("worlds", worlds);
  writeStored("stamps", [stamp]);
  writeStored("name", "Ben");
  writeStored("sight", { glyphs: false });
  new Keyring("own").keep({ host: "h", editor: "e", viewer: "v" });
  const before = playerSecret();
  keepIdentityIn(VISITED);

  expect(await add()).toEqual({ worlds: 0, stamps: 1 });
  expect(everything()).toMatchObject({ worlds, name: "Ben", stamps: [stamp, ...CARRIED.stamps] });
  expect(readStored("sight")).toEqual({ glyphs: false, colorBlind: true });
  expect(new Keyring("own").best).toBe("h");
  expect(new Keyring(HOSTED).best).toBe(CARRIED[`keys/${HOSTED}`].host);
  // It had only looked at the hosted world, so there it becomes who the file was.
  const identities = ["own", VISITED, HOSTED, "new"].map(playerSecret);
  expect(identities).toEqual([before, before, CARRIED.player, CARRIED.player]);
});

test("of two host keys, whichever the server still knows is used", async () => {
  const keyring = new Keyring(HOSTED);
  keyring.keep({ host: "h", editor: "e", viewer: "v" });
  await add();
  expect(keyring.best).toBe("h");
  keyring.reject("h");
  expect(keyring.held.host).toBe(CARRIED[`keys/${HOSTED}`].host);
});

test("what a later version stores is merged too", () => {
  const here = { progress: { solved: ["a"], best: { a: 3 } } };
  const brought = { progress: { solved: ["a", "b"], best: { a: 9, b: 4 } }, badges: [1] };
  expect(mergeEntries(here, brought)).toEqual({
    progress: { solved: ["a", "b"], best: { a: 3, b: 4 } },
    badges: [1],
  });
});

test("the admin key goes neither out nor in, and nor does another server's storage", async () => {
  writeStored("admin", "secret");
  writeStored("keys/a", { host: "secret" });
  writeStored("keys/b", { untried: "secret" });
  localStorage.setItem("lifepool(/life/)/name", '"secret"');
  expect(writePlayerFile("http://a/")).not.toContain("secret");
  await add(changed({ admin: "other" }));
  expect(readStored("admin")).toBe("secret");
});

test("when storage is full, nothing is changed", async () => {
  writeStored("player", "mine");
  room = 100;
  await expect(add()).rejects.toThrow("full or blocked");
  expect(everything()).toEqual({ player: "mine" });
});

test.each([
  ["with a byte order mark", `\ufeff${FIXTURE}`],
  ["as UTF-16", Buffer.from(`\ufeff${FIXTURE}`, "utf16le")],
  ["as big-endian UTF-16", Buffer.from(`\ufeff${FIXTURE}`, "utf16le").swap16()],
  ["indented, by Windows", JSON.stringify(JSON.parse(FIXTURE), null, 2).replaceAll("\n", "\r\n")],
  ["in a note", `My backup:\n\`\`\`json\n${FIXTURE}\`\`\`\n`],
])("the file is read when it is saved %s", async (_, content) => {
  expect(await isPlayerFile(new Blob([content]))).toBe(true);
  expect((await read(content)).stored).toEqual(CARRIED);
});

test.each([
  ["", "not a Lifepool player file"],
  ["x = 3, y = 1\n3o!", "not a Lifepool player file"],
  ['{"format": "lifepool-world", "version": 1}', "holds a world"],
  [FIXTURE.slice(0, 300), "cut short"],
  [FIXTURE.replace('"version":1', '"version":2'), "needs a newer Lifepool"],
  [changed({ stamps: [{ name: "No cells" }] }), "“stamps”"],
  [changed({ name: "Two\nlines" }), "“name”"],
  [FIXTURE.replace('"version":1', '"version":"1"'), "“version”"],
  [changed({ worlds: [{ id: "../admin", name: "" }] }), "“worlds”"],
  [changed({ "keys/a": { guest: "k" } }), "“keys/a”"],
])("a file that cannot be used is refused with its reason (%#)", async (content, reason) => {
  await expect(read(content)).rejects.toThrow(reason);
});
