// What this browser remembers. Where localStorage is blocked or full, it lasts as long as the page.

import type { Role } from "../protocol/generated";

interface Stored {
  player: string;
  name: string;
  sight: Partial<Record<string, boolean>>;
  worlds: { id: string; name: string }[];
  [world: `keys/${string}`]: Partial<Record<Role | "untried", string>>;
}

const unsaved: Partial<Stored> = {};

export function recall<Name extends keyof Stored>(name: Name): Stored[Name] | undefined {
  try {
    return unsaved[name] ?? JSON.parse(localStorage.getItem(`lifepool/${name}`) ?? "");
  } catch {
    return undefined;
  }
}

export function remember<Name extends keyof Stored>(name: Name, value: Stored[Name]): void {
  try {
    localStorage.setItem(`lifepool/${name}`, JSON.stringify(value));
    delete unsaved[name];
  } catch {
    unsaved[name] = value;
  }
}
