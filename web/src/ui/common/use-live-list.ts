import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { poll } from "../../browser/poll";
import { PagedList, type PageSource } from "../../net/paged-list";

const REFRESH_MS = 2000;

/** A list that keeps itself fresh. It gives the last search's list until this one's is answered. */
export function useLiveList<Item extends { id: string }>(search: string, source: PageSource<Item>) {
  const list = useMemo(() => new PagedList(source), [search]);
  useLayoutEffect(() => poll(REFRESH_MS, () => list.refresh()), [list]);
  const answered = useRef({ list, search });
  if (list.items.value || list.failure.value) answered.current = { list, search };
  return answered.current;
}
