import { useSignal } from "@preact/signals";
import { ArrowRightLeft, Plus, Shield, WifiOff } from "lucide-preact";
import { underRoot } from "../../browser/root";
import { fetchPage } from "../../gallery/api";
import { adminKey } from "../../net/admin-key";
import { fetchLobbyPage } from "../../net/api";
import type { Creation, Lobby } from "../../protocol/generated";
import type { RuleFile } from "../../rules/rule-file";
import { mayCreateIn } from "../../world/own-worlds";
import { useLoaded, useTitle } from "../common/hooks";
import { lazy } from "../common/lazy";
import { Link } from "../common/link";
import { Message } from "../common/message";
import { ThemeButton } from "../common/theme-button";
import { useLiveList } from "../common/use-live-list";
import { Hero } from "./hero";
import { UploadButton } from "./upload-button";
import { WaysToPlay } from "./ways-to-play";
import { Worlds } from "./worlds";

/** Enough for a row without the starter worlds' scenes. */
const CREATIONS_FETCHED = 8;

const GalleryRow = lazy(async () => (await import("../gallery/gallery-row")).GalleryRow);
const PublicWorlds = lazy(async () => (await import("./public-worlds")).PublicWorlds);
const NewWorldDialog = lazy(async () => (await import("./new-world-dialog")).NewWorldDialog);
const PlayerFileDialog = lazy(async () => (await import("./player-file-dialog")).PlayerFileDialog);

export function LobbyPage() {
  const lobby = useSignal<Lobby>();
  const creating = useSignal<{ ruleFile?: RuleFile }>();
  const moving = useSignal<{ offered?: File }>();
  const isAdmin = adminKey() !== undefined;
  const mayCreate = mayCreateIn(lobby.value);
  // Where the gallery is off, this fails, and nothing leads there.
  const creations = useLoaded((signal) =>
    fetchPage({ order: "liked", limit: CREATIONS_FETCHED }, signal),
  ).loaded?.creations;
  useTitle();

  const search = useSignal("");
  const wanted = search.value || undefined;
  const listed = useLiveList(search.value, async (after, limit) => {
    const page = await fetchLobbyPage({ search: wanted, after, limit });
    if (!wanted && !after) lobby.value = page;
    return { items: page.worlds, next: page.next };
  });
  // A search that fails says so beside its field, which has to stay.
  const isUnreachable = !wanted && listed.list.failure.value;

  return (
    <main class="lobby">
      <header>
        <img src={underRoot("/favicon.svg")} alt="" />
        <h1>Lifepool</h1>
        {isAdmin && (
          <Link href="/admin" class="button">
            <Shield /> Admin
          </Link>
        )}
        {mayCreate && (
          <button
            type="button"
            class="button"
            disabled={!lobby.value}
            onClick={() => (creating.value = {})}
          >
            <Plus /> New world
          </button>
        )}
      </header>

      <Hero lobby={lobby.value} />
      <WaysToPlay
        mayCreate={mayCreate}
        hasGallery={!!creations}
        onSandbox={lobby.value && (() => (creating.value = {}))}
      />

      {isUnreachable ? (
        <Message icon={WifiOff} title="The server is not answering" text="Trying again…" />
      ) : (
        lobby.value && (
          <Worlds lobby={lobby.value} mayCreate={mayCreate}>
            {creations && (
              <GalleryRow
                title="From the gallery"
                creations={withoutStarters(creations, lobby.value)}
              />
            )}
            <PublicWorlds {...listed} lobby={lobby.value} wanted={search} />
          </Worlds>
        )
      )}

      <footer>
        {mayCreate && (
          <UploadButton
            onPlayerFile={(offered) => (moving.value = { offered })}
            onRuleFile={(ruleFile) => (creating.value = { ruleFile })}
          />
        )}
        <button type="button" class="button quiet" onClick={() => (moving.value = {})}>
          <ArrowRightLeft /> Back up, or move to another browser
        </button>
        <ThemeButton />
      </footer>

      {moving.value && (
        <PlayerFileDialog {...moving.value} onClose={() => (moving.value = undefined)} />
      )}
      {creating.value && lobby.value && (
        <NewWorldDialog
          {...creating.value}
          lobby={lobby.value}
          onClose={() => (creating.value = undefined)}
        />
      )}
    </main>
  );
}

/** The lobby shows those scenes already, as live worlds. */
function withoutStarters(creations: Creation[], { worlds, starters }: Lobby): Creation[] {
  const names = worlds.filter(({ id }) => starters?.includes(id)).map(({ name }) => name);
  return creations.filter(({ built_in, title }) => !(built_in && names.includes(title)));
}
