import type { CreationList } from "../../gallery/creation-list";
import { Failure } from "../common/failure";
import { CreationCards } from "./creation-card";

/** The cards that a list has so far, and the way to more. */
export function PagedCards({ list }: { list: CreationList }) {
  return (
    <>
      <CreationCards creations={list.creations.value ?? []} />
      <footer>
        <Failure text={list.failure.value?.message} />
        {list.next.value && (
          <button type="button" class="button" onClick={() => list.more()}>
            {list.isLoading.value ? "Loading…" : "Show more"}
          </button>
        )}
      </footer>
    </>
  );
}
