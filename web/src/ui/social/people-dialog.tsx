import { type ReadonlySignal, useSignal } from "@preact/signals";
import { Users } from "lucide-preact";
import type { Access } from "../../protocol/generated";
import { Dialog } from "../common/dialog";
import { Failure } from "../common/failure";
import { Message } from "../common/message";
import { PersonRow } from "./person-row";
import { usePeople } from "./use-people";

const MOST_WITHOUT_SEARCH = 8;

interface Props {
  worldId: string;
  access: Access;
  /** The list is fetched again when this changes. */
  roster?: ReadonlySignal<unknown>;
  onRestored(): void;
  onClose(): void;
}

/** Who is or was in a world, and what a host can do about them. */
export function PeopleDialog({ worldId, access, roster, onRestored, onClose }: Props) {
  const { people, failure, moderate, fix, restore } = usePeople(worldId, roster);
  const search = useSignal("");
  const wanted = search.value.trim().toLowerCase();
  return (
    <Dialog title="People" kind="drawer" onClose={onClose}>
      {(wanted || (people?.length ?? 0) > MOST_WITHOUT_SEARCH) && (
        <input
          type="search"
          aria-label="Find by name"
          placeholder="Find by name"
          onInput={({ currentTarget }) => (search.value = currentTarget.value)}
        />
      )}
      <Failure text={failure} />
      {people?.length === 0 && (
        <Message icon={Users} title="Nobody yet" text="Those who visit or paint appear here." />
      )}
      <ul class="people">
        {people
          ?.filter(({ name }) => name.toLowerCase().includes(wanted))
          .map((person) => (
            <PersonRow
              key={person.id}
              worldId={worldId}
              access={access}
              person={person}
              onMeasure={(measure) => moderate(person, measure)}
              onFix={fix}
              onRestore={async (snapshot) => (await restore(snapshot)) && onRestored()}
            />
          ))}
      </ul>
    </Dialog>
  );
}
