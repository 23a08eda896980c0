import { useSignal } from "@preact/signals";
import { Sprout, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { type ApiError, fetchWorldStatus } from "../../net/api";
import { Keyring } from "../../net/keyring";
import type { Lobby, WorldStatus } from "../../protocol/generated";
import { forgetWorld, type RecentWorld, recentWorlds } from "../../world/recent-worlds";
import { Confirm } from "../common/confirm";
import { usePoll } from "../common/hooks";
import { Message } from "../common/message";
import { Tooltip } from "../common/tooltip";
import { type Unavailable, WorldCard, WorldCards } from "./world-card";

const REFRESH_MS = 5000;

interface Props {
  lobby: Lobby;
  mayCreate: boolean;
  children: ComponentChildren;
}

/** The server's own worlds, and those that this browser knows. `lobby` is the first page. */
export function Worlds({ lobby, mayCreate, children }: Props) {
  // An older node of a cluster names no starters.
  const isStarter = ({ id }: { id: string }) => lobby.starters?.includes(id);
  const starters = lobby.worlds.filter(isStarter);
  const known = recentWorlds().filter((world) => !isStarter(world));

  if (known.length + lobby.worlds.length === 0) {
    const text = mayCreate
      ? "Start one with “New world”, then send the link to a friend."
      : "If you were sent a link to a world, open that.";
    return (
      <>
        <Message icon={Sprout} title="Nothing lives here yet" text={text} />
        {children}
      </>
    );
  }
  return (
    <>
      {starters.length > 0 && (
        <section class="starters" aria-label="Starter worlds">
          <h2>Starter worlds</h2>
          <WorldCards worlds={starters} />
        </section>
      )}
      {known.length > 0 && (
        <section aria-label="Your worlds">
          <h2>Your worlds</h2>
          <ul class="worlds">
            {known.map((world) => {
              const listed = lobby.worlds.find(({ id }) => id === world.id);
              const card = { key: world.id, onForget: () => forgetWorld(world.id) };
              if (listed) return <RecentCard {...card} world={listed} />;
              return <UnlistedCard {...card} world={world} />;
            })}
          </ul>
        </section>
      )}
      {children}
    </>
  );
}

interface CardProps<World> {
  world: World;
  onForget(): void;
}

/** A world that is not on the first page may also be unlisted, or gone. */
function UnlistedCard({ world, onForget }: CardProps<RecentWorld>) {
  const seen = useSignal<WorldStatus | Unavailable>();
  usePoll(REFRESH_MS, async (signal) => {
    try {
      seen.value = await fetchWorldStatus(world.id, signal);
    } catch (error) {
      const { code, message } = error as ApiError;
      if (code === "not_found") onForget();
      else seen.value = { ...world, problem: message };
    }
  });

  return seen.value ? <RecentCard world={seen.value} onForget={onForget} /> : null;
}

function RecentCard({ world, onForget }: CardProps<WorldStatus | Unavailable>) {
  const asking = useSignal(false);
  const forget = () => {
    if (new Keyring(world.id).best) asking.value = true;
    else onForget();
  };
  return (
    <WorldCard world={world}>
      <button
        type="button"
        class="icon-button forget"
        aria-label={`Forget ${world.name}`}
        onClick={forget}
      >
        <X />
        <Tooltip text="Forget" />
      </button>
      {asking.value && (
        <Confirm
          title="Forget this world?"
          text={`“${world.name}” stays on the server, but this browser loses its key, and what that key allowed.`}
          action="Forget it"
          onConfirm={onForget}
          onClose={() => (asking.value = false)}
        />
      )}
    </WorldCard>
  );
}
