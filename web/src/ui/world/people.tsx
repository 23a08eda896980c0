import { Eye } from "lucide-preact";
import { MAX_PLAYER_NAME, type Player } from "../../protocol/generated";
import type { Following } from "../../sight/following";
import type { Sight } from "../../sight/sight";
import { NameForm } from "../common/name-form";
import { Tooltip } from "../common/tooltip";

const MOST_AVATARS = 3;

/** Who is here, whom to follow, and the place to change one's own name. */
export function People({ sight: { session, following } }: { sight: Sight }) {
  const count = session.roster.count.value;
  const players = session.roster.players.value;
  const you = session.roster.you.value;

  return (
    <>
      <button
        type="button"
        class="avatars"
        popovertarget="people"
        aria-label={`Who is here: ${count}`}
      >
        {players.slice(0, MOST_AVATARS).map((player) => (
          <Avatar key={player.id} player={player} />
        ))}
        <b>{count}</b>
        <Tooltip text="Who is here" />
      </button>
      <section id="people" class="popover" popover="auto" aria-label="Who is here">
        <NameForm
          label="Your name"
          action="Rename"
          current={you?.name}
          maxLength={MAX_PLAYER_NAME}
          onName={(name) => session.rename(name)}
        />
        <ul class="roster">
          {players.map((player) => (
            <li key={player.id}>
              {player.id === you?.id ? (
                <div class="person">
                  <Avatar player={player} />
                  <bdi>{player.name}</bdi>
                  <small>you · {player.role}</small>
                </div>
              ) : (
                <Other player={player} following={following} />
              )}
            </li>
          ))}
        </ul>
        {count > players.length && <p class="note">and {count - players.length} more</p>}
      </section>
    </>
  );
}

function Other({ player, following }: { player: Player; following: Following }) {
  const isFollowed = following.leader.value?.id === player.id;
  return (
    <button
      type="button"
      class="person"
      aria-pressed={isFollowed}
      popovertarget="people"
      popovertargetaction="hide"
      onClick={() => (isFollowed ? following.stop() : following.follow(player.id))}
    >
      <Avatar player={player} />
      <span class="follow">
        <Eye /> Follow
      </span>{" "}
      <bdi>{player.name}</bdi> <small>{player.role}</small>
    </button>
  );
}

function Avatar({ player }: { player: Player }) {
  const [initial] = player.name;
  return (
    <span class="avatar" style={{ "--color": player.color }} aria-hidden="true">
      {initial}
    </span>
  );
}
