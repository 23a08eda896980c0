import { type ReadonlySignal, useSignal } from "@preact/signals";
import { ChevronDown, Users } from "lucide-preact";
import type { Measure, Person } from "../../protocol/generated";
import { moderationActionsFor } from "../../social/moderation";
import { Avatar } from "../common/avatar";
import { Confirm } from "../common/confirm";
import { Dialog } from "../common/dialog";
import { Failure } from "../common/failure";
import { Message } from "../common/message";
import { usePeople } from "./use-people";

const MOST_WITHOUT_SEARCH = 8;

interface Props {
  worldId: string;
  /** The list is fetched again when this changes. */
  roster?: ReadonlySignal<unknown>;
  onClose(): void;
}

/** Who is or was in a world, and what a host can do about them. */
export function PeopleDialog({ worldId, roster, onClose }: Props) {
  const { people, failure, apply } = usePeople(worldId, roster);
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
            <Row key={person.id} person={person} onAction={(measure) => apply(person, measure)} />
          ))}
      </ul>
    </Dialog>
  );
}

function Row({ person, onAction }: { person: Person; onAction(measure: Measure): void }) {
  const isOpen = useSignal(false);
  const actions = moderationActionsFor(person);
  const asking = useSignal<(typeof actions)[number]>();
  const asked = asking.value;
  return (
    <li>
      <button
        type="button"
        class="person"
        aria-expanded={isOpen.value}
        onClick={() => (isOpen.value = !isOpen.value)}
      >
        <Avatar of={person} />
        <span>
          <bdi>{person.name}</bdi> <small class="note">{describePerson(person)}</small>
        </span>
        <ChevronDown />
      </button>
      {isOpen.value && (
        <div class="moderation-actions">
          {actions.length === 0 && <p class="note">Hosts cannot be muted, kicked or banned.</p>}
          {actions.map((action) => (
            // Those that need explaining are the drastic ones.
            <button
              key={action.value}
              type="button"
              class={action.about ? "button danger" : "button"}
              onClick={() => {
                if (action.about) asking.value = action;
                else onAction(action.value);
              }}
            >
              {action.label}
            </button>
          ))}
        </div>
      )}
      {asked && (
        <Confirm
          title={`${asked.label}?`}
          text={
            <>
              <bdi class="author">{person.name}</bdi>: {asked.about}
            </>
          }
          action={asked.label}
          cancel="Cancel"
          onConfirm={() => onAction(asked.value)}
          onClose={() => (asking.value = undefined)}
        />
      )}
    </li>
  );
}

function describePerson({ here, role, muted, banned, gestures }: Person): string {
  const presence = banned ? "banned" : here ? "here" : "away";
  const edits = gestures > 0 && `${gestures.toLocaleString()} ${gestures === 1 ? "edit" : "edits"}`;
  return [presence, role, muted && "muted", edits].filter(Boolean).join(" · ");
}
