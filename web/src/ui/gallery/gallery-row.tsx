import { ArrowRight } from "lucide-preact";
import type { Creation } from "../../protocol/generated";
import { Link } from "../common/link";
import { CreationCards } from "./creation-card";

/** A few creations in the lobby, and the way to the rest. */
export function GalleryRow({ creations }: { creations: Creation[] }) {
  return (
    <section class="gallery-row" aria-label="From the gallery">
      <h2>From the gallery</h2>
      <Link href="/gallery" class="more-link">
        See all <ArrowRight />
      </Link>
      <CreationCards creations={creations} />
    </section>
  );
}
