import type { Signal } from "@preact/signals";
import { SearchX } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { PagedList } from "../../net/paged-list";
import type { Lobby, WorldStatus } from "../../protocol/generated";
import { recentWorlds } from "../../world/recent-worlds";
import { Message } from "../common/message";
import { SearchField } from "../common/search-field";
import { ShowMore } from "../common/show-more";
import { WorldCards } from "./world-card";

/** With no more worlds than this, there is nothing to search. */
const FEW_WORLDS = 6;

interface Props {
  lobby: Lobby;
  list: PagedList<WorldStatus>;
  /** What `list` is the answer to. */
  search: string;
  wanted: Signal<string>;
}

/** The listed worlds that the lobby has not shown yet, or all that match a search. */
export function PublicWorlds({ lobby, list, search, wanted }: Props) {
  const section = useRef<HTMLElement>(null);
  // The field may be at the foot of the screen, with the matches out of sight.
  useLayoutEffect(() => {
    if (search) section.current?.scrollIntoView();
  }, [search]);
  const above = [...(lobby.starters ?? []), ...recentWorlds().map(({ id }) => id)];
  const worlds = list.items.value?.filter(({ id }) => search || !above.includes(id)) ?? [];
  const isSearchable =
    search || wanted.value || list.next.value || lobby.worlds.length > FEW_WORLDS;
  if (worlds.length === 0 && !search && !wanted.value && !list.next.value) return null;
  return (
    <section ref={section} aria-label="Public worlds">
      <div class="list-heading">
        <h2>Public worlds</h2>
        {isSearchable && (
          <SearchField
            label="Search worlds"
            placeholder="Search by name"
            search={wanted.value}
            onSearch={(text) => (wanted.value = text)}
          />
        )}
      </div>
      <ShowMore list={list}>
        <WorldCards worlds={worlds} />
        {list.items.value?.length === 0 && (
          <Message
            icon={SearchX}
            title="Nothing found"
            text={`No public world matches “${search}”.`}
          />
        )}
      </ShowMore>
    </section>
  );
}
