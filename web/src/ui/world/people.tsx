import type { TargetedSubmitEvent } from "preact";
import { MAX_PLAYER_NAME, type Player } from "../../protocol/generated";
import type { Session } from "../../world/session";
import { Tooltip } from "../common/tooltip";

const MOST_AVATARS = 3;

/** Who is here, and the place to change one's own name. */
export function People({ session }: { session: Session }) {
  const { count, players } = session.roster.value;
  const you = session.you.value;

  const rename = (event: TargetedSubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    const typed = String(new FormData(event.currentTarget).get("name"));
    // The name is sent with every later hello, so it must be one that the server accepts.
    const name = typed.replace(/\p{Control}/gu, " ").trim();
    if (name) session.rename(name);
  };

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
        <form class="rename" onSubmit={rename}>
          <label class="field">
            Your name
            <input
              name="name"
              defaultValue={you?.name}
              maxLength={MAX_PLAYER_NAME}
              autocomplete="off"
              required
            />
          </label>
          <button type="submit" class="button">
            Rename
          </button>
        </form>
        <ul class="roster">
          {players.map((player) => (
            <li key={player.id}>
              <Avatar player={player} />
              <bdi>{player.name}</bdi>
              <small>{player.id === you?.id ? `you · ${player.role}` : player.role}</small>
            </li>
          ))}
        </ul>
        {count > players.length && <p class="note">and {count - players.length} more</p>}
      </section>
    </>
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
