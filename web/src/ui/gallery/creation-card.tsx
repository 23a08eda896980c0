import { useSignal } from "@preact/signals";
import { Play } from "lucide-preact";
import { useRef } from "preact/hooks";
import { isTouchDevice } from "../../browser/touch";
import { isOn, prefersReducedMotion } from "../../browser/view-settings";
import type { Creation } from "../../protocol/generated";
import { Failure } from "../common/failure";
import { useAction } from "../common/hooks";
import { Link } from "../common/link";
import { LikeButton, play } from "./creation-buttons";
import { CreationPicture } from "./creation-picture";
import { Author, Badges } from "./credits";
import { useIsInView } from "./use-is-in-view";

/** A finger cannot hover, so there the card across the middle of the screen is alive. */
const MIDDLE_OF_SCREEN = "-49% -25%";

export function mayAnimate(): boolean {
  return !isOn("calm") && !prefersReducedMotion.value;
}

export function CreationCards({ creations }: { creations: Creation[] }) {
  return (
    <ul class="creations">
      {creations.map((creation) => (
        <CreationCard key={creation.id} creation={creation} />
      ))}
    </ul>
  );
}

function CreationCard({ creation }: { creation: Creation }) {
  const card = useRef<HTMLLIElement>(null);
  const isHovered = useSignal(false);
  const hasFocus = useSignal(false);
  const isCentral = useIsInView(card, MIDDLE_OF_SCREEN) && isTouchDevice();
  const action = useAction();
  const isAlive = mayAnimate() && (isHovered.value || hasFocus.value || isCentral);
  const original = creation.remix_of?.title;

  return (
    <li
      ref={card}
      class="creation-card"
      onPointerEnter={() => (isHovered.value = true)}
      onPointerLeave={() => (isHovered.value = false)}
      onFocusIn={({ target }) => (hasFocus.value = (target as Element).matches(":focus-visible"))}
      onFocusOut={() => (hasFocus.value = false)}
    >
      <CreationPicture id={creation.id} isAlive={isAlive} />
      <Badges creation={creation} />
      <h3 dir="auto">
        <Link href={`/gallery/${creation.id}`} class="creation-link">
          {creation.title}
        </Link>
      </h3>
      <p class="note byline">
        <Author creation={creation} />
        {creation.endless && " · endless"}
        {original && (
          <>
            {" · remix of "}
            <bdi>{original}</bdi>
          </>
        )}
      </p>
      <button
        type="button"
        class="button play"
        aria-label={`Play ${creation.title}`}
        onClick={() => action.busy || action.run(() => play(creation))}
      >
        <Play /> Play
      </button>
      <LikeButton creation={creation} action={action} />
      <Failure text={action.failure} />
    </li>
  );
}
