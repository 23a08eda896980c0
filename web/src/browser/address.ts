// Reads links as they arrive: with whatever a sentence or a chat program has left on their end.

export type Page =
  | { page: "lobby" | "admin" | "gallery" | "challenges" | "match" }
  | { page: "class"; code?: string }
  | { page: "teach"; code: string }
  | { page: "world" | "embed"; worldId: string }
  | { page: "creation"; creationId: string };

const PATH_WITH_ID = /^(w|embed|gallery|class|teach)\/([a-z\d]+(?:[-_][a-z\d]+)*|[^/]+)/i;
const WORLD_KEY = /^[a-z\d]{26}(?![a-z\d])/;

/** `path` starts below the root, as in `w/ID`. */
export function pageAt(path: string): Page {
  const [, section, id] = PATH_WITH_ID.exec(path) ?? [];
  if (id && section === "gallery") return { page: "creation", creationId: id };
  if (id && (section === "class" || section === "teach")) return { page: section, code: id };
  if (id) return { page: section === "w" ? "world" : "embed", worldId: id };
  const named = (["gallery", "admin", "challenges", "match", "class"] as const).find((name) =>
    new RegExp(`^${name}\\b`).test(path),
  );
  return { page: named ?? "lobby" };
}

/** All that follows `#key=`, also if a mail program has escaped the `#`. */
export function keyIn(link: string): string | undefined {
  // Not URLSearchParams, which would turn the plus of an admin key into a space.
  const key = /(?:#|%23)(?:.*&)?key(?:=|%3D)([^&]+)/.exec(link)?.[1];
  try {
    return key && decodeURIComponent(key);
  } catch {
    return key;
  }
}

/** A world's keys have a fixed form, so anything after that is no part of them. */
export function worldKeyIn(link: string): string | undefined {
  const key = keyIn(link);
  return key && (WORLD_KEY.exec(key)?.[0] ?? key);
}

/** An admin may choose a key that ends in punctuation, so this is only a second guess. */
export function withoutEndPunctuation(key: string): string {
  return key.replace(/[\p{Punctuation}\p{White_Space}\p{Format}>`]+$/u, "");
}
