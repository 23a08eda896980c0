import { Trophy } from "lucide-preact";
import { outcomeOf } from "../../match/standing";
import { cellsInWords } from "../../protocol/text";
import { LabelledButton } from "../common/command-button";
import { Link } from "../common/link";
import { endCommands } from "./commands";
import type { MatchProps } from "./scoreboard";

/** The winner, the graph, and what to do next. */
export function Ending({ view, match }: MatchProps) {
  const own = view.own.value;
  const { replay, rematch } = endCommands(view);
  return (
    <>
      <div class="outcome" aria-live="polite">
        <h2>
          {match.winner === own && <Trophy />} <bdi>{outcomeOf(match, own)}</bdi>
        </h2>
        <p class="note">{afterword({ view, match })}</p>
      </div>
      <ScoreGraph view={view} match={match} />
      <div class="match-actions">
        <LabelledButton command={replay} />
        <Link href="/match" class="button">
          New match
        </Link>
        {own !== undefined && <LabelledButton command={rematch} class="button primary" />}
      </div>
    </>
  );
}

function afterword({ view, match: { teams, winner } }: MatchProps): string {
  const own = view.editor.session.game.team.value;
  const asker = teams.find(({ ready }) => ready);
  if (asker && asker === own)
    return `Waiting for ${teams.find((it) => it !== own)?.name} to accept…`;
  if (asker) return `${asker.name} wants a rematch.`;
  const extinct = teams.filter(({ cells }) => cells === 0);
  if (extinct.length === 2) return "Both teams died out.";
  if (extinct[0]) return `${extinct[0] === own ? "Your" : "The other team’s"} life died out.`;
  const lead = Math.abs((teams[0]?.cells ?? 0) - (teams[1]?.cells ?? 0));
  return winner === null ? "Both have as many cells." : `By ${cellsInWords(lead)}.`;
}

/** Each team's cells over time. Dragging along it moves the replay. */
function ScoreGraph({ view, match }: MatchProps) {
  const { rewind, palette } = view.editor.session;
  const { scores, teams, generations, first_generation: first } = match;
  const most = Math.max(...scores.flat(), 1);
  const shown = Math.max((rewind.moment.value?.generation ?? first + scores.length) - first, 0);
  const roundEnds = Array.from({ length: match.round - 1 }, (_, at) => (at + 1) * generations);
  const upright = (at: number) => `M${at} 0V${most}`;
  return (
    <div class="score-graph">
      <svg
        viewBox={`0 0 ${scores.length} ${most}`}
        preserveAspectRatio="none"
        role="img"
        aria-label={`Both teams’ cells in each generation, up to ${most}`}
      >
        <path class="round-ends" d={roundEnds.map(upright).join("")} />
        {teams.map(({ species }, team) => (
          <polyline
            key={species}
            stroke={palette.value?.species[species]?.color}
            points={scores.map((cells, at) => `${at + 1},${most - (cells[team] ?? 0)}`).join(" ")}
          />
        ))}
        {rewind.moment.value && <path class="shown" d={upright(shown)} />}
      </svg>
      <span class="note">{most} cells</span>
      <input
        type="range"
        aria-label="Generation of the replay"
        max={scores.length}
        value={shown}
        onInput={({ currentTarget }) =>
          rewind.goTo({ generation: first + currentTarget.valueAsNumber })
        }
      />
    </div>
  );
}
