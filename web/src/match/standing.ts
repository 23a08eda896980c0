// How a match stands, in words. `own` is the number of the reader's team, if they have a seat.

import type { Match } from "../protocol/generated";

export function isOwnMove({ phase, teams }: Match, own: number | undefined): boolean {
  return phase === "planning" && own !== undefined && teams[own]?.ready === false;
}

export function outcomeOf({ winner, teams }: Match, own: number | undefined): string {
  if (winner === null) return "It is a draw";
  return winner === own ? "You win" : `${teams[winner]?.name} wins`;
}

export function standingOf(match: Match, own: number | undefined): string {
  if (match.phase === "over") return outcomeOf(match, own);
  if (match.phase === "waiting") return "Waiting for an opponent";
  if (match.phase === "running") return "The round is running";
  if (isOwnMove(match, own)) return "Your move";
  const planning = match.teams.filter(({ ready }) => !ready).map(({ name }) => name);
  return planning.length === 1 ? `Waiting for ${planning[0]}` : "Both teams are planning";
}
