import { ArrowRight } from "lucide-preact";
import type { Creation } from "../../protocol/generated";
import { Link } from "../common/link";
import { CreationCards } from "./creation-card";

const LENGTH = 4;

/** The first few of `creations`, and the way to the whole gallery. */
export function GalleryRow({ title, creations }: { title: string; creations: Creation[] }) {
  if (creations.length === 0) return null;
  return (
    <section class="gallery-row" aria-label={title}>
      <h2>{title}</h2>
      <Link href="/gallery" class="more-link">
        See all <ArrowRight />
      </Link>
      <CreationCards creations={creations.slice(0, LENGTH)} />
    </section>
  );
}
