import { ArrowRight } from "lucide-preact";
import { fetchPage } from "../../gallery/api";
import { useLoaded } from "../common/hooks";
import { Link } from "../common/link";
import { CreationCards } from "./creation-card";

const LENGTH = 4;

/** The lobby's way into the gallery. Where that is off, there is nothing. */
export function GalleryRow() {
  const { loaded } = useLoaded((signal) => fetchPage({ order: "liked", limit: LENGTH }, signal));
  if (!loaded) return null;
  return (
    <section class="gallery-row" aria-label="From the gallery">
      <h2>From the gallery</h2>
      <Link href="/gallery" class="more-link">
        Browse the gallery <ArrowRight />
      </Link>
      <CreationCards creations={loaded.creations} />
    </section>
  );
}
