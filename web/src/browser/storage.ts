// What this browser remembers. Where localStorage is blocked or full, it lasts as long as the page.

import { type Signal, signal } from "@preact/signals";
import type { Keys, Stamp } from "../protocol/generated";
import { ROOT } from "./root";

/** Keys with a role came from the server. The others came in links. */
export interface HeldKeys extends Partial<Keys> {
  /** It might be the host's, so it is not passed on. */
  untried?: string;
  /**
   * Keys that got in, though not as host, the most promising first. They have no label, as the
   * role that came with one may be due to a promotion or a demotion.
   */
  guest?: string[];
  /** The key of this player's seat in a match. It is tried first, as a host has no seat. */
  seat?: string;
  /** The key of the other seat, which whoever made the match passes on. */
  invitation?: string;
  /** Host keys from other browsers, for when `host` turns out to be the older one. */
  spareHosts?: string[];
  /** The last guest key that got in did so as an editor. */
  paints?: boolean;
  /** Why this browser joins as a viewer, whatever it could be, until its player says otherwise. */
  onlyWatches?: "lost_link" | "viewer_link";
  /** The player has the link with `host` somewhere outside this browser. */
  hostLinkKept?: boolean;
}

/** All of it but `admin` goes into a player file. */
export interface Stored {
  player: string;
  /** Who this browser is in a world that it has changed, even after `player` is replaced. */
  [world: `player/${string}`]: string;
  name: string;
  /** The name under which this browser last published. */
  author: string;
  admin: string | null;
  /** The view settings. */
  sight: Partial<Record<string, boolean>>;
  /** The newcomer's prompts that have been answered or skipped. */
  prompts: string[];
  /** The advanced tools are on show. */
  "all-tools": boolean;
  /** The id of the last world that one click made, by its scene. */
  "own-worlds": Partial<Record<string, string>>;
  worlds: { id: string; name: string }[];
  stamps: Stamp[];
  /** What this browser has published, with the keys that withdraw it. The latest first. */
  creations: { id: string; key: string }[];
  /** The classes that this browser teaches, with the teacher's keys. The latest first. */
  classes: { code: string; key: string; title: string }[];
  /** Unfinished work, the latest first. */
  drafts: { world: string; work: unknown }[];
  "rule-drafts": Stored["drafts"];
  "challenge-drafts": Stored["drafts"];
  /** By the id of a campaign's challenge: the fewest cells that won, and the last ones as RLE. */
  challenges: Partial<Record<string, { best?: number; placed?: string }>>;
  /** The worlds that were made for the campaign, the last played first. */
  "campaign-worlds": { challenge: string; world: string }[];
  [world: `keys/${string}`]: HeldKeys;
}

/** Servers under different paths of one origin share its storage. No prefix starts another. */
const STORAGE_PREFIX = ROOT === "/" ? "lifepool/" : `lifepool(${ROOT})/`;

const unsaved = new Map<string, unknown>();
const changeCounts = new Map<string, Signal<number>>();

export function readStored<Name extends keyof Stored>(name: Name): Stored[Name] | undefined {
  try {
    return unsaved.has(name)
      ? (unsaved.get(name) as Stored[Name])
      : JSON.parse(localStorage.getItem(STORAGE_PREFIX + name) ?? "");
  } catch {
    return undefined;
  }
}

/** As `readStored`, but a component or an effect runs again when any tab changes the value. */
export function watchStored<Name extends keyof Stored>(name: Name): Stored[Name] | undefined {
  if (!changeCounts.has(name)) changeCounts.set(name, signal(0));
  changeCounts.get(name)?.value;
  return readStored(name);
}

/** Tells whether it will outlast the page. `undefined` removes the value. */
export function writeStored<Name extends keyof Stored>(
  name: Name,
  value: Stored[Name] | undefined,
): boolean {
  try {
    if (value === undefined) localStorage.removeItem(STORAGE_PREFIX + name);
    else localStorage.setItem(STORAGE_PREFIX + name, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, value);
  }
  countChange(changeCounts.get(name));
  return !unsaved.has(name);
}

/** The names that have a value for this server. */
export function storedNames(): (keyof Stored)[] {
  const names = new Set(unsaved.keys());
  try {
    for (const name of Object.keys(localStorage)) {
      if (name.startsWith(STORAGE_PREFIX)) names.add(name.slice(STORAGE_PREFIX.length));
    }
  } catch {
    // Storage is blocked, so the unsaved ones are all that there are.
  }
  return ([...names] as (keyof Stored)[]).filter((name) => readStored(name) !== undefined);
}

function countChange(count: Signal<number> | undefined): void {
  if (count) count.value = count.peek() + 1;
}

globalThis.addEventListener?.("storage", ({ key }) => {
  for (const [name, count] of changeCounts) {
    if (key === null || key === STORAGE_PREFIX + name) countChange(count);
  }
});
// A page that Back brings out of the browser's cache has missed those events.
globalThis.addEventListener?.("pageshow", ({ persisted }) => {
  if (persisted) changeCounts.forEach(countChange);
});
