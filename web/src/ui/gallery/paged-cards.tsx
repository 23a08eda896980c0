import { useLayoutEffect, useRef } from "preact/hooks";
import type { CreationList } from "../../gallery/creation-list";
import { Failure } from "../common/failure";
import { CreationCards } from "./creation-card";

/** The cards that a list has so far, and the way to more. */
export function PagedCards({ list }: { list: CreationList }) {
  const cards = useRef<HTMLDivElement>(null);
  const creations = list.creations.value ?? [];
  const firstNew = useRef<number>(undefined);
  const showMore = () => {
    firstNew.current = creations.length;
    void list.more();
  };
  // Tab goes on from the first new card, and not from the button that is now far below.
  useLayoutEffect(() => {
    if (firstNew.current === undefined) return;
    cards.current?.querySelectorAll("a")[firstNew.current]?.focus({ preventScroll: true });
    firstNew.current = undefined;
  }, [creations.length]);

  return (
    <div ref={cards}>
      <CreationCards creations={creations} />
      <footer>
        <Failure text={list.failure.value?.message} />
        {list.next.value && (
          <button type="button" class="button" onClick={showMore}>
            {list.isLoading.value ? "Loading…" : "Show more"}
          </button>
        )}
      </footer>
    </div>
  );
}
