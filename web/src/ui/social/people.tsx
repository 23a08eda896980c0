import { Eye, Shield } from "lucide-preact";
import type { Editor } from "../../editor/editor";
import { MAX_PLAYER_NAME, type Player } from "../../protocol/generated";
import type { Following } from "../../social/following";
import { Avatar } from "../common/avatar";
import { NameForm } from "../common/name-form";
import { Tooltip } from "../common/tooltip";

const MOST_AVATARS = 3;

/** Who is here, whom to follow, and the place to change one's own name. */
export function People({ editor }: { editor: Editor }) {
  const { session, following } = editor;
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
          <Avatar key={player.id} of={player} />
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
        {you?.role === "host" && (
          <button
            type="button"
            class="button"
            popovertarget="people"
            popovertargetaction="hide"
            onClick={() => (editor.hostingDialog.value = "people")}
          >
            <Shield /> Moderate
          </button>
        )}
        <ul class="roster">
          {players.map((player) => (
            <li key={player.id}>
              {player.id === you?.id ? (
                <div class="person">
                  <Avatar of={player} />
                  <bdi>{player.name}</bdi>
                  <small>you · {roleAndMute(player)}</small>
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
      <Avatar of={player} />
      <span class="follow">
        <Eye /> Follow
      </span>{" "}
      <bdi>{player.name}</bdi> <small>{roleAndMute(player)}</small>
    </button>
  );
}

function roleAndMute({ role, muted }: Player): string {
  return muted ? `${role} · muted` : role;
}
