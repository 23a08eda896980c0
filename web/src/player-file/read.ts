import { MAX_PLAYER_NAME } from "../protocol/generated";
import { type Entries, FORMAT, type PlayerFile, textOf, VERSION } from "./format";
import { isObject } from "./merge";

/** More than any browser's storage holds, even as UTF-16. */
const MAX_BYTES = 32 * 2 ** 20;

type Check = (value: unknown) => boolean;

const isText: Check = (value) => typeof value === "string";
const isCount: Check = (value) => Number.isSafeInteger(value) && (value as number) >= 0;
/** It goes into headers and paths as it is. */
const isToken: Check = (value) => typeof value === "string" && /^[\w-]{1,200}$/.test(value);
/** Any other would be refused by every world. */
const isName: Check = (value) =>
  typeof value === "string" && [...value].length <= MAX_PLAYER_NAME && !/\p{Control}/u.test(value);
const optional = (check: Check) => (value: unknown) => value === undefined || check(value);
const listOf = (check: Check) => (value: unknown) => Array.isArray(value) && value.every(check);
const having = (fields: Record<string, Check>) => (value: unknown) =>
  isObject(value) && Object.entries(fields).every(([name, check]) => check(value[name]));
const valuesOf = (check: Check) => (value: unknown) =>
  isObject(value) && Object.values(value).every(check);

const isChallenge = having({
  title: isText,
  brief: isText,
  zones: listOf(having({ name: isText, area: isObject })),
  allow: listOf(isObject),
  goals: listOf(isObject),
  hints: listOf(isText),
});

/** What the page relies on, by the first part of a name. Other names are carried as they are. */
const CHECKS = new Map<string, Check>([
  ["player", isToken],
  ["name", isName],
  ["author", isName],
  ["sight", isObject],
  ["prompts", listOf(isText)],
  ["own-worlds", isObject],
  ["drafts", listOf(having({ world: isToken, work: having({ steps: Array.isArray }) }))],
  [
    "rule-drafts",
    listOf(having({ world: isToken, work: having({ base: isObject, draft: isObject }) })),
  ],
  ["challenge-drafts", listOf(having({ world: isToken, work: isChallenge }))],
  ["challenges", valuesOf(having({ best: optional(isCount), placed: optional(isText) }))],
  ["campaign-worlds", listOf(having({ challenge: isToken, world: isToken }))],
  ["worlds", listOf(having({ id: isToken, name: isText }))],
  ["classes", listOf(having({ code: isToken, key: isToken, title: isText }))],
  ["creations", listOf(having({ id: isToken, key: isToken }))],
  [
    "stamps",
    listOf(
      having({
        pattern: isText,
        ghost: having({
          area: having({ x: isCount, y: isCount, width: isCount, height: isCount }),
          scale: isCount,
          runs: listOf(isCount),
        }),
      }),
    ),
  ],
  [
    "keys",
    having({
      host: optional(isText),
      editor: optional(isText),
      viewer: optional(isText),
      untried: optional(isText),
      seat: optional(isText),
      invitation: optional(isText),
      guest: optional(listOf(isText)),
      spareHosts: optional(listOf(isText)),
    }),
  ],
]);

/** Throws a sentence for the player if the file cannot be used whole. */
export async function readPlayerFile(file: Blob): Promise<PlayerFile> {
  if (file.size > MAX_BYTES) throw new Error("This is too large to be a Lifepool player file.");
  const { format, version, server, stored } = parse(await textOf(file));
  if (format === "lifepool-world")
    throw new Error("This file holds a world. Open it with “Upload a world”.");
  if (format !== FORMAT) throw new Error("This is not a Lifepool player file.");
  if (typeof version !== "number") throw damaged("version");
  if (version > VERSION)
    throw new Error(
      `This file needs a newer Lifepool: it is of version ${version}, and this page reads up to ${VERSION}.`,
    );
  if (!isObject(stored)) throw damaged("stored");
  for (const [name, value] of Object.entries(stored)) {
    if (CHECKS.get(name.split("/")[0] ?? "")?.(value) === false) throw damaged(name);
  }
  return { format, version, server: typeof server === "string" ? server : undefined, stored };
}

/** A file that was pasted into a note or a message has other text around it. */
function parse(text: string): Entries {
  try {
    return JSON.parse(text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1));
  } catch {
    if (!text.includes(FORMAT)) return {};
    throw new Error("This player file was cut short or changed. Use it as it was downloaded.");
  }
}

function damaged(name: string): Error {
  return new Error(`The part “${name}” of this player file is damaged, so nothing was changed.`);
}
