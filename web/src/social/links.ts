import type { HeldKeys } from "../browser/storage";
import type { Role, WorldInfo } from "../protocol/generated";

type World = Pick<WorldInfo, "id" | "access">;

export interface ShareLink {
  /** `plain` has no key, and `guest` has one whose role is not known. */
  kind: Role | "plain" | "guest";
  label: string;
  about: string;
  path: string;
}

const UNKNOWN = "This page is too old to know whom this link lets in. Reload to update it.";

export function pathOf(page: "w" | "embed", worldId: string, key?: string): string {
  return `/${page}/${worldId}${key ? `#key=${encodeURIComponent(key)}` : ""}`;
}

/** The links that can be made of `keys`. The first is the usual one, and never the host's. */
export function linksTo({ id, access }: World, keys: HeldKeys): ShareLink[] {
  const isOpen = access === "open";
  const keyed = (kind: ShareLink["kind"], label: string, key: string | undefined, about: string) =>
    key ? [{ kind, label, about, path: pathOf("w", id, key) }] : [];
  const paints = "Whoever opens it can paint with you.";
  const watches = "Whoever opens it can watch, but not paint.";
  const plain: ShareLink = {
    kind: "plain",
    label: "Public",
    about: isOpen ? paints : access === "watch" ? watches : UNKNOWN,
    path: pathOf("w", id),
  };
  const viewerAbout = isOpen ? "Whoever opens it comes in to watch." : watches;
  return [
    ...(isOpen ? [plain] : []),
    ...keyed("editor", "Editor", keys.editor, paints),
    ...keyed("guest", "Your link", keys.guest?.[0], "This is the link that you came by."),
    ...keyed("viewer", "Viewer", keys.viewer, viewerAbout),
    ...(isOpen || access === "private" ? [] : [plain]),
    ...keyed(
      "host",
      "Host",
      keys.host,
      "Whoever opens it can do all that you can, even delete the world.",
    ),
  ];
}

/** Nothing if the world may take a key, and no key is known to be the viewers'. */
export function embedPath({ id, access }: World, keys: HeldKeys): string | undefined {
  if (access === "open" || access === "watch") return pathOf("embed", id);
  return keys.viewer && pathOf("embed", id, keys.viewer);
}

/** A browser fills a frame's background unless the frame's colour scheme is that of its page. */
export function embedSnippet(address: string): string {
  const source = address.replaceAll("&", "&amp;");
  return `<iframe src="${source}" width="640" height="360" title="Lifepool" loading="lazy" style="border:0;color-scheme:light"></iframe>`;
}
