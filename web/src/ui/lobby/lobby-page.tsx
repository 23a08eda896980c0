import { useSignal } from "@preact/signals";
import { Plus, Sprout, WifiOff } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { poll } from "../../browser/poll";
import { fetchLobby } from "../../net/api";
import type { Lobby } from "../../protocol/generated";
import { useTitle } from "../common/hooks";
import { Message } from "../common/message";
import { NewWorldDialog } from "./new-world-dialog";
import { WorldCard } from "./world-card";

const REFRESH_MS = 2000;

export function LobbyPage() {
  const lobby = useSignal<Lobby>();
  const unreachable = useSignal(false);
  const creating = useSignal(false);
  useTitle("Lifepool");

  useEffect(
    () =>
      poll(REFRESH_MS, async (signal) => {
        const fetched = await fetchLobby(signal).catch(() => undefined);
        unreachable.value = !fetched;
        if (fetched) lobby.value = fetched;
      }),
    [lobby, unreachable],
  );

  return (
    <main class="lobby">
      <header>
        <img src="/favicon.svg" alt="" />
        <div>
          <h1>Lifepool</h1>
          <p>Living worlds that you paint together. Pick one and dive in.</p>
        </div>
        <button
          type="button"
          class="button primary"
          disabled={!lobby.value}
          onClick={() => (creating.value = true)}
        >
          <Plus /> New world
        </button>
      </header>

      {unreachable.value ? (
        <Message icon={WifiOff} title="The server is not answering" text="Trying again…" />
      ) : (
        lobby.value && <Worlds lobby={lobby.value} />
      )}

      {creating.value && lobby.value && (
        <NewWorldDialog lobby={lobby.value} onClose={() => (creating.value = false)} />
      )}
    </main>
  );
}

function Worlds({ lobby }: { lobby: Lobby }) {
  if (lobby.worlds.length === 0) {
    const text = "Start one with “New world”, then send the link to a friend.";
    return <Message icon={Sprout} title="Nothing lives here yet" text={text} />;
  }
  return (
    <ul class="worlds" aria-label="Worlds">
      {lobby.worlds.map((world) => (
        <WorldCard key={world.id} world={world} />
      ))}
    </ul>
  );
}
