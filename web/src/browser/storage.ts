// What this browser remembers. Where localStorage is blocked or full, it lasts as long as the page.

import type { Keys, Stamp } from "../protocol/generated";

/** Keys with a role came from the server. The others came in links. */
export interface HeldKeys extends Partial<Keys> {
  /** It might be the host's, so it is not passed on. */
  untried?: string;
  /**
   * Keys that got in, though not as host, the most promising first. They have no label, as the
   * role that came with one may be due to a promotion or a demotion.
   */
  guest?: string[];
}

interface Stored {
  player: string;
  name: string;
  admin: string | null;
  /** The view settings. */
  sight: Partial<Record<string, boolean>>;
  worlds: { id: string; name: string }[];
  stamps: Stamp[];
  [world: `keys/${string}`]: HeldKeys;
}

const unsaved: Partial<Stored> = {};

export function readStored<Name extends keyof Stored>(name: Name): Stored[Name] | undefined {
  try {
    return name in unsaved
      ? unsaved[name]
      : JSON.parse(localStorage.getItem(`lifepool/${name}`) ?? "");
  } catch {
    return undefined;
  }
}

/** Tells whether it will outlast the page. */
export function writeStored<Name extends keyof Stored>(name: Name, value: Stored[Name]): boolean {
  try {
    localStorage.setItem(`lifepool/${name}`, JSON.stringify(value));
    delete unsaved[name];
    return true;
  } catch {
    unsaved[name] = value;
    return false;
  }
}
