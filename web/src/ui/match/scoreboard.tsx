import { Check } from "lucide-preact";
import { cellsOf } from "../../match/pictures";
import type { Match, Team } from "../../protocol/generated";
import { Swatch } from "../common/swatch";
import type { MatchView } from "./match-view";

/** With no more seconds than this, the clock warns. */
const HURRY_SECONDS = 10;

export interface MatchProps {
  view: MatchView;
  match: Match;
}

/** Both teams' cells in what is on show, which may be the look ahead or the replay. */
function scoresOnShow({ view, match }: MatchProps): number[] {
  const { rewind, scene } = view.editor.session;
  const frame = view.lookAhead.frame.value;
  if (frame) {
    const cells = cellsOf(frame);
    return match.teams.map((team) => cells.filter((it) => it.species === team.species).length);
  }
  const past = rewind.inPast.value && Math.max(scene.generation.value - match.first_generation, 1);
  return (past && match.scores[past - 1]) || match.teams.map(({ cells }) => cells);
}

export function Scoreboard({ view, match }: MatchProps) {
  const scores = scoresOnShow({ view, match });
  const species = view.editor.session.palette.value?.species;
  const colorOf = (team: Team) => species?.[team.species]?.color ?? "";
  const seconds = match.seconds_left;
  return (
    <div class="scoreboard">
      {match.teams.map((team, number) => (
        <p key={team.species} class="team" data-team={number}>
          <span class="team-name">
            <Swatch number={team.species} color={colorOf(team)} />
            <bdi>{number === view.own.value ? "You" : team.name || "Free seat"}</bdi>
          </span>
          <span class="team-score">
            <b>{scores[number]}</b>
            {team.ready && match.phase !== "over" ? (
              <span class="team-ready">
                <Check /> ready
              </span>
            ) : (
              <span class="note">{scores[number] === 1 ? "cell" : "cells"}</span>
            )}
          </span>
        </p>
      ))}
      <p class="round">
        <span class="note">Round </span>
        <b>
          {match.round} of {match.rounds}
        </b>
        {seconds !== null && (
          <b
            role="timer"
            aria-label="Time to plan"
            class={seconds <= HURRY_SECONDS ? "warning" : ""}
          >
            {Math.floor(seconds / 60)}:{String(seconds % 60).padStart(2, "0")}
          </b>
        )}
      </p>
      <div class="shares">
        {match.teams.map((team, number) => (
          <span
            key={team.species}
            style={{ flexGrow: scores[number], background: colorOf(team) }}
          />
        ))}
      </div>
    </div>
  );
}
