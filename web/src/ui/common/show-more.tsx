import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { PagedList } from "../../net/paged-list";
import { Failure } from "./failure";

/** Goes around what a list shows, which has a link for each item, and adds the way to more. */
export function ShowMore<Item extends { id: string }>(props: {
  list: PagedList<Item>;
  children: ComponentChildren;
}) {
  const { list, children } = props;
  const shown = useRef<HTMLDivElement>(null);
  const firstNew = useRef<number>(undefined);
  const showMore = () => {
    firstNew.current = shown.current?.querySelectorAll("a").length;
    void list.more();
  };
  // Tab goes on from the first new item, and not from the button that is now far below.
  useLayoutEffect(() => {
    if (firstNew.current === undefined) return;
    shown.current?.querySelectorAll("a")[firstNew.current]?.focus({ preventScroll: true });
    firstNew.current = undefined;
  }, [list.items.value?.length]);

  return (
    <div ref={shown}>
      {children}
      <div class="show-more">
        <Failure text={list.failure.value?.message} />
        {list.next.value && (
          <button type="button" class="button" onClick={showMore}>
            {list.isGrowing.value ? "Loading…" : "Show more"}
          </button>
        )}
      </div>
    </div>
  );
}
