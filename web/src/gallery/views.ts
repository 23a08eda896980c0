// What the gallery's page can show, and where each list comes from.

import type { ApiError } from "../net/api";
import { PagedList, type PageSource } from "../net/paged-list";
import type { Creation } from "../protocol/generated";
import { fetchCreation, pagesOf } from "./api";
import { forgetCreation, ownCreationIds } from "./own-creations";

export const VIEWS = [
  { value: "newest", label: "Newest" },
  { value: "liked", label: "Most liked" },
  { value: "challenges", label: "Challenges" },
  { value: "rules", label: "Own rules" },
  { value: "yours", label: "Yours" },
] as const;

export type View = (typeof VIEWS)[number]["value"];

let latest: { view: View; search: string; list: PagedList<Creation> } | undefined;

/** The list that was asked for last is kept, so that Back shows it at once. */
export function listOf(view: View, search: string): PagedList<Creation> {
  if (latest?.view !== view || latest.search !== search)
    latest = { view, search, list: new PagedList(sourceOf(view, search)) };
  return latest.list;
}

function sourceOf(view: View, search: string): PageSource<Creation> {
  if (view === "yours") return ownCreations;
  const query = {
    search: search || undefined,
    order: view === "liked" ? view : undefined,
    own_rules: view === "rules" || undefined,
    challenges: view === "challenges" || undefined,
  };
  return pagesOf(query);
}

/** The server does not know who has which keys, so each is asked for by itself. */
const ownCreations: PageSource<Creation> = async (first, limit) => {
  const all = ownCreationIds();
  const ids = all.slice(first ? Math.max(all.indexOf(first), 0) : 0);
  const fetchUnlessRemoved = (id: string) =>
    fetchCreation(id).catch((error: ApiError) => {
      if (error.code !== "not_found") throw error;
      forgetCreation(id);
    });
  const found = await Promise.all(ids.slice(0, limit).map(fetchUnlessRemoved));
  return { items: found.filter((it) => it !== undefined), next: ids[limit] };
};
