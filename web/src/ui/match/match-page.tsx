import { useSignal } from "@preact/signals";
import { Bot, LoaderCircle, Users } from "lucide-preact";
import { fetchArenas, startMatch } from "../../match/api";
import "../../styles/match/page.css";
import { Failure } from "../common/failure";
import { useAction, useLoaded, useTitle } from "../common/hooks";
import { PageFrame } from "../common/page-frame";
import { ArenaChoice, MatchOptions, type Options } from "./match-options";
import { OwnMatches } from "./own-matches";
import { Rules } from "./rules";

/** Where a match is started, or taken up again. */
export function MatchPage() {
  const options = useSignal<Options>({ computer: "easy", rounds: 5, seconds: 0 });
  const change = (to: Partial<Options>) => (options.value = { ...options.value, ...to });
  const { loaded: arenas = [], error } = useLoaded(fetchArenas);
  const { busy, failure, run } = useAction();
  const { computer, ...withFriend } = options.value;
  useTitle("Match");

  return (
    <PageFrame class="lobby match-page" back={{ href: "/", label: "Lobby" }}>
      <div class="match-start">
        <div class="pitch">
          <h1>Outgrow your opponent</h1>
          <Rules />
        </div>
        <div class="ways-in">
          <button
            type="button"
            class="button primary big"
            disabled={busy}
            onClick={() => run(() => startMatch({ ...withFriend, computer }))}
          >
            {busy ? <LoaderCircle class="spinner" /> : <Bot />} Play the computer
          </button>
          <button
            type="button"
            class="button big"
            disabled={busy}
            onClick={() => run(() => startMatch(withFriend))}
          >
            <Users /> Play a friend by link
          </button>
          <Failure text={failure && `No match was made. ${failure}`} />
        </div>
      </div>
      <OwnMatches />
      <section class="match-options" aria-label="Options for a new match">
        <h2>Options for a new match</h2>
        <ArenaChoice
          arenas={arenas}
          chosen={options.value.arena}
          onChoose={(arena) => change({ arena })}
        />
        <Failure text={error?.message} />
        <MatchOptions options={options.value} onChange={change} />
      </section>
    </PageFrame>
  );
}
