import { fetchCreation } from "../../gallery/api";
import type { Original } from "../../protocol/generated";
import "../../styles/gallery/cards.css";
import { useLoaded } from "../common/hooks";
import { Link } from "../common/link";

/** Names the creation that something was started from, and leads to it. */
export function RemixOf({ original: { id, title, author } }: { original: Original }) {
  if (!title) return <>A remix of a creation that is not in the gallery now</>;
  return (
    <>
      A remix of{" "}
      <Link href={`/gallery/${id}`} class="text-link">
        <bdi>{title}</bdi>
      </Link>
      {author && (
        <>
          {" "}
          by <bdi>{author}</bdi>
        </>
      )}
    </>
  );
}

/** The same for a world, which knows only that creation's id. */
export function WorldOrigin({ id }: { id: string }) {
  const { loaded, error } = useLoaded((signal) => fetchCreation(id, signal));
  if (!loaded && !error) return null;
  return (
    <p class="note world-origin">
      <RemixOf original={loaded ?? { id, title: null, author: null }} />.
    </p>
  );
}
