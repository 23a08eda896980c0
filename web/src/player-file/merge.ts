// Adds what a player file holds to what a browser holds, and takes nothing away from either.

import type { HeldKeys, Stored } from "../browser/storage";
import { keysOf } from "../net/keyring";
import type { Entries } from "./format";

export function isObject(value: unknown): value is Entries {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** What should be stored once `brought` is added to `here`. */
export function mergeEntries(here: Entries, brought: Entries): Entries {
  const merged = new Map(Object.entries({ ...identitiesToKeep(here, brought), ...here }));
  for (const [name, value] of Object.entries(brought)) {
    merged.set(name, merged.has(name) ? mergeEntry(name, merged.get(name), value) : value);
  }
  return Object.fromEntries(merged);
}

function mergeEntry(name: string, here: unknown, brought: unknown): unknown {
  if (name === "player") return brought;
  if (name.startsWith("keys/")) return mergeKeys(here as HeldKeys, brought as HeldKeys);
  if (name === "worlds") return union(worldsIn(here), worldsIn(brought), ({ id }) => id);
  if (name === "challenges") return mergeProgress(here as Progress, brought as Progress);
  if (name === "stamps") {
    const [own, others] = [here, brought] as [Stored["stamps"], Stored["stamps"]];
    return union(own, others, ({ name, pattern }) => JSON.stringify([name, pattern]));
  }
  return mergeValues(here, brought);
}

/** For any name with no rule of its own: lists and objects are joined, and the rest stays. */
function mergeValues(here: unknown, brought: unknown): unknown {
  if (Array.isArray(here) && Array.isArray(brought))
    return union(here, brought, (item) => JSON.stringify(item));
  if (!isObject(here) || !isObject(brought)) return here ?? brought;
  const merged = new Map(Object.entries(here));
  for (const [name, value] of Object.entries(brought)) {
    merged.set(name, mergeValues(merged.get(name), value));
  }
  return Object.fromEntries(merged);
}

type Progress = Stored["challenges"];

/** For each challenge, the side with the better win counts. */
function mergeProgress(here: Progress, brought: Progress): Progress {
  const bestOf = (side: Progress, id: string) => side[id]?.best ?? Number.POSITIVE_INFINITY;
  const better = Object.entries(brought).filter(([id]) => bestOf(brought, id) < bestOf(here, id));
  return { ...brought, ...here, ...Object.fromEntries(better) };
}

/** Either side's keys may be the renewed ones, so all are kept until the server refuses them. */
function mergeKeys(here: HeldKeys, brought: HeldKeys): HeldKeys {
  const known = keysOf(here);
  if (known.length === 0 && keysOf(brought).length > 0) return brought;
  const isNew = (key: string | undefined): key is string => !!key && !known.includes(key);
  if (!keysOf(brought).some(isNew)) return here;

  const [host, ...spareHosts] = [
    ...[here.host, ...(here.spareHosts ?? [])].filter((key) => key !== undefined),
    ...[brought.host, ...(brought.spareHosts ?? [])].filter(isNew),
  ];
  const guests = [brought.editor, ...(brought.guest ?? []), brought.viewer].filter(isNew);
  const own = here.guest ?? [];
  return {
    ...here,
    host,
    spareHosts,
    seat: here.seat ?? brought.seat,
    invitation: here.invitation ?? brought.invitation,
    guest: here.paints ? [...own, ...guests] : [...guests, ...own],
    paints: here.paints || brought.paints,
    onlyWatches: undefined,
    hostLinkKept: here.host ? here.hostLinkKept : brought.hostLinkKept,
  };
}

/** The file's identity replaces this browser's, but not in the worlds that only this one knows. */
function identitiesToKeep(here: Entries, brought: Entries): Entries {
  if (!here.player || !brought.player || here.player === brought.player) return {};
  const shared = new Set(worldsIn(brought.worlds).map(({ id }) => id));
  const own = worldsIn(here.worlds).filter(({ id }) => !shared.has(id));
  return Object.fromEntries(own.map(({ id }) => [`player/${id}`, here.player]));
}

function worldsIn(entry: unknown): Stored["worlds"] {
  return (entry ?? []) as Stored["worlds"];
}

function union<Item>(here: Item[], brought: Item[], identify: (item: Item) => string): Item[] {
  const known = new Set(here.map(identify));
  return [...here, ...brought.filter((item) => !known.has(identify(item)))];
}
