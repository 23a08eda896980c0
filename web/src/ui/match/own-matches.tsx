import { useSignal } from "@preact/signals";
import { Trash } from "lucide-preact";
import { isOwnMove, standingOf } from "../../match/standing";
import { type ApiError, deleteWorld, fetchWorldStatus } from "../../net/api";
import { Keyring } from "../../net/keyring";
import type { WorldStatus } from "../../protocol/generated";
import { forgetWorld, recentWorld, recentWorlds } from "../../world/recent-worlds";
import { DeleteWorld } from "../common/delete-world";
import { Failure } from "../common/failure";
import { useAction, usePoll } from "../common/hooks";
import { Link } from "../common/link";
import { Tooltip } from "../common/tooltip";

const REFRESH_MS = 5000;
/** Each takes a request. The lobby lists the older ones too. */
const MOST_ASKED = 12;

/** The latest matches in which this browser has a seat. Those that are over come last. */
export function OwnMatches() {
  const fetched = useSignal<WorldStatus[]>([]);
  const seated = () => recentWorlds().filter(({ id }) => new Keyring(id).held.seat);
  usePoll(REFRESH_MS, async (signal) => {
    const statusOf = ({ id }: { id: string }) =>
      fetchWorldStatus(id, signal).catch(({ code }: ApiError) => {
        if (code === "not_found") forgetWorld(id);
        return fetched.value.find((world) => world.id === id);
      });
    const worlds = await Promise.all(seated().slice(0, MOST_ASKED).map(statusOf));
    fetched.value = worlds.filter((world) => world !== undefined);
  });

  const known = seated();
  const rank = ({ id, match }: WorldStatus) =>
    match && isOwnMove(match, recentWorld(id)?.team) ? 0 : match?.phase === "over" ? 2 : 1;
  const worlds = fetched.value
    .filter((world) => known.some(({ id }) => id === world.id))
    .sort((one, other) => rank(one) - rank(other));
  if (worlds.length === 0) return null;
  return (
    <section aria-label="Your matches">
      <h2>Your matches</h2>
      <ul class="own-matches">
        {worlds.map((world) => (
          <OwnMatch key={world.id} world={world} />
        ))}
      </ul>
    </section>
  );
}

function OwnMatch({ world: { id, name, match } }: { world: WorldStatus }) {
  const deleting = useSignal(false);
  const { failure, run } = useAction();
  const own = recentWorld(id)?.team;
  const opponent = match?.teams.find((_, team) => team !== own)?.name;
  return (
    <li>
      <Link href={`/w/${id}`} class="own-match">
        <b>
          <bdi>{name}</bdi>
          {opponent && (
            <>
              , against <bdi>{opponent}</bdi>
            </>
          )}
        </b>
        {match && (
          <span class={isOwnMove(match, own) ? "note own-move" : "note"}>
            {standingOf(match, own)} · round {match.round} of {match.rounds}
          </span>
        )}
        <Failure text={failure} />
      </Link>
      {new Keyring(id).held.host && (
        <button
          type="button"
          class="icon-button"
          aria-label={`Delete ${name}`}
          onClick={() => (deleting.value = true)}
        >
          <Trash />
          <Tooltip text="Delete" />
        </button>
      )}
      {deleting.value && (
        <DeleteWorld
          name={name}
          onConfirm={() => run(() => deleteWorld(id).then(() => forgetWorld(id)))}
          onClose={() => (deleting.value = false)}
        />
      )}
    </li>
  );
}
