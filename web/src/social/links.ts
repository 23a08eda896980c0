import type { HeldKeys } from "../browser/storage";
import type { Role, WorldInfo } from "../protocol/generated";
import { type LinkedView, withView } from "./view-link";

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
export function embedSnippet(
  server: string,
  { id, access }: World,
  keys: HeldKeys,
  view: LinkedView = {},
) {
  const isPublic = access === "open" || access === "watch";
  const key = isPublic ? undefined : keys.viewer;
  if (!isPublic && !key) return undefined;
  const address = server + withView(pathOf("embed", id, key), view).replaceAll("&", "&amp;");
  return `<iframe src="${address}" width="640" height="360" title="Lifepool" loading="lazy" style="border:0"></iframe>`;
}
