import { fetchPage } from "../../gallery/api";
import type { ApiError } from "../../net/api";
import type { GalleryMode } from "../../protocol/generated";
import { useLoaded } from "../common/hooks";

/** It counts as open until the server says otherwise. */
export function useGalleryMode(): GalleryMode {
  const { loaded, error } = useLoaded((signal) => fetchPage({ limit: 1 }, signal));
  if ((error as ApiError | undefined)?.code === "forbidden") return "off";
  return loaded?.needs_approval ? "approval" : "open";
}
