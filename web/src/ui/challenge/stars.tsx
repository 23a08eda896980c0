import { Star } from "lucide-preact";
import { MOST_STARS } from "../../challenge/progress";
import "../../styles/challenge/stars.css";

export function Stars({ count }: { count: number }) {
  return (
    <span class="stars" role="img" aria-label={`${count} of ${MOST_STARS} stars`}>
      {Array.from({ length: MOST_STARS }, (_, at) => (
        <Star key={at} data-earned={at < count} />
      ))}
    </span>
  );
}
