import { CircleX, Eye } from "lucide-preact";
import { failureInWords } from "../../challenge/goals";
import { nextStar, starsFor } from "../../challenge/progress";
import type { Attempt, Challenge, ChallengeRecord } from "../../protocol/generated";
import { cellsInWords } from "../../protocol/text";
import { Stars } from "./stars";

interface Props {
  challenge: Challenge;
  attempt: Attempt;
  record: ChallengeRecord | undefined;
}

/** How a run has ended. */
export function Outcome({ challenge, attempt, record }: Props) {
  const { cells, goals, generation } = attempt;
  if (attempt.phase === "lost") {
    const at = goals.findIndex(({ state }) => state === "failed");
    const [goal, count = 0] = [challenge.goals[at], goals[at]?.count];
    return (
      <div class="outcome lost">
        <h2>
          <CircleX /> Not yet
        </h2>
        <p>
          {goal && failureInWords(goal, count, generation)}
          {cells === 0 && " Now place some cells, and run it again."}
        </p>
      </div>
    );
  }
  if (attempt.is_demonstration) {
    return (
      <div class="outcome">
        <h2>
          <Eye /> The best so far
        </h2>
        <p>It takes {cellsInWords(cells)}. Your own cells are kept.</p>
      </div>
    );
  }
  return (
    <div class="outcome won">
      <h2>
        <Stars count={starsFor(challenge, cells)} /> Won with {cellsInWords(cells)}!
      </h2>
      <p>
        {cells === 0
          ? "It needs no cells at all, so it is too easy to share."
          : whatIsLeft(challenge, cells, record?.cells)}
      </p>
    </div>
  );
}

function whatIsLeft(challenge: Challenge, cells: number, record?: number | null): string {
  const next = nextStar(challenge, cells);
  const star =
    next && `Use ${cellsInWords(next.cells)} for ${next.stars === 2 ? "two" : "three"} stars. `;
  if (typeof record !== "number")
    return star ?? (challenge.stars ? "That earns every star." : "Can it be done with fewer?");
  if (record < cells) return `${star ?? ""}The record here is ${cellsInWords(record)}.`;
  return star ?? "Nobody here has done it with fewer.";
}
