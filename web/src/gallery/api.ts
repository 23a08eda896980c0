// What the page asks of the gallery.

import { adminKey } from "../net/admin-key";
import { keyHeader, post, queryOf, request, requestOf } from "../net/api";
import { playerSecret } from "../net/identity";
import type { PageSource } from "../net/paged-list";
import type {
  Created,
  Creation,
  GalleryMode,
  GalleryPage,
  GalleryReview,
  Play,
  Publish,
  Published,
} from "../protocol/generated";
import { forgetCreation, keyOfCreation, rememberCreation } from "./own-creations";

type Options = Parameters<typeof request>[1];

export interface PageQuery {
  search?: string;
  order?: "newest" | "liked";
  own_rules?: boolean;
  challenges?: boolean;
  remix_of?: string;
  after?: string;
  limit?: number;
}

function requestAs(key: string | undefined, path: string, options: Options): Promise<Response> {
  const headers = { ...options.headers, ...keyHeader(key), "Lifepool-Player": playerSecret() };
  return request(path, { ...options, headers });
}

/** With its publisher's key or the admin's, since only those see a creation that waits. */
function requestOfCreation(id: string, path: string, options: Options): Promise<Response> {
  return requestAs(keyOfCreation(id) ?? adminKey(), `/gallery/${id}${path}`, options);
}

export async function fetchPage(query: PageQuery, signal?: AbortSignal): Promise<GalleryPage> {
  return (await requestAs(undefined, `/gallery?${queryOf(query)}`, { signal })).json();
}

export async function fetchCreation(id: string, signal?: AbortSignal): Promise<Creation> {
  return (await requestOfCreation(id, "", { signal })).json();
}

export async function fetchPicture(
  id: string,
  file: "thumbnail.png" | "animation.gif",
  signal: AbortSignal,
): Promise<Blob> {
  return (await requestOfCreation(id, `/${file}`, { signal, cache: "default" })).blob();
}

export async function publishWorld(worldId: string, words: Publish): Promise<Published> {
  const published: Published = await (await requestOf(worldId, "/publish", post(words))).json();
  rememberCreation(published);
  return published;
}

/** The admin's key goes first here, as a server may let nobody else make worlds. */
export async function playCreation(id: string, play: Play): Promise<Created> {
  const key = adminKey() ?? keyOfCreation(id);
  return (await requestAs(key, `/gallery/${id}/play`, post(play))).json();
}

export async function setLiked(id: string, liked: boolean): Promise<Creation> {
  return (await requestOfCreation(id, "/like", { method: liked ? "PUT" : "DELETE" })).json();
}

export async function reportCreation(id: string, reason: string): Promise<void> {
  await requestOfCreation(id, "/report", post({ reason }));
}

export async function removeCreation(id: string): Promise<void> {
  await requestOfCreation(id, "", { method: "DELETE" });
  forgetCreation(id);
}

export async function fetchReview(signal?: AbortSignal): Promise<GalleryReview> {
  return (await requestAs(adminKey(), "/admin/gallery", { signal })).json();
}

export async function setGalleryMode(mode: GalleryMode): Promise<void> {
  await requestAs(adminKey(), "/admin/gallery", { ...post({ mode }), method: "PUT" });
}

export async function decideOn(id: string, decision: "approve" | "dismiss"): Promise<void> {
  await requestAs(adminKey(), `/gallery/${id}/${decision}`, { method: "POST" });
}

export function pagesOf(query: Parameters<typeof fetchPage>[0]): PageSource<Creation> {
  return async (after, limit) => {
    const { creations, next } = await fetchPage({ ...query, after, limit });
    return { items: creations, next };
  };
}
