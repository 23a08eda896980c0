// What this browser remembers. Where localStorage is blocked or full, it lasts as long as the page.

import type { HeldKeys } from "../net/keyring";
import type { Stamp } from "../protocol/generated";

interface Stored {
  player: string;
  name: string;
  admin: string | null;
  sight: Partial<Record<string, boolean>>;
  worlds: { id: string; name: string }[];
  stamps: Stamp[];
  [world: `keys/${string}`]: HeldKeys;
}

const unsaved: Partial<Stored> = {};

export function recall<Name extends keyof Stored>(name: Name): Stored[Name] | undefined {
  try {
    return name in unsaved
      ? unsaved[name]
      : JSON.parse(localStorage.getItem(`lifepool/${name}`) ?? "");
  } catch {
    return undefined;
  }
}

/** Tells whether it will outlast the page. */
export function remember<Name extends keyof Stored>(name: Name, value: Stored[Name]): boolean {
  try {
    localStorage.setItem(`lifepool/${name}`, JSON.stringify(value));
    delete unsaved[name];
    return true;
  } catch {
    unsaved[name] = value;
    return false;
  }
}
