import { Check, Target, X } from "lucide-preact";
import { useRef } from "preact/hooks";
import { fillOf } from "../../challenge/goals";
import type { Attempt, ChallengeInfo, Palette } from "../../protocol/generated";
import { Swatch } from "../common/swatch";

interface Props {
  info: ChallengeInfo;
  attempt: Attempt;
  palette: Palette | undefined;
}

export function GoalList({ info, attempt, palette }: Props) {
  const beforeRun = useRef(attempt.goals);
  const isPlacing = attempt.phase === "placing";
  if (isPlacing) beforeRun.current = attempt.goals;

  return (
    <ul class="goals" aria-label="Goals">
      {info.challenge.goals.map((goal, at) => {
        const now = attempt.goals[at];
        if (!now) return null;
        const state = isPlacing ? "open" : now.state;
        const firstCount = beforeRun.current[at]?.count ?? 0;
        const fill = isPlacing ? 0 : fillOf(goal, now, attempt.generation, firstCount);
        const number = palette?.species.findIndex(({ name }) => name === goal.species) ?? -1;
        const color = palette?.species[number]?.color;
        return (
          <li key={at} data-state={state} style={{ "--fill": fill }}>
            {state === "met" && <Check role="img" aria-label="Met" aria-hidden={false} />}
            {state === "failed" && <X role="img" aria-label="Failed" aria-hidden={false} />}
            {state === "open" && (color ? <Swatch number={number} color={color} /> : <Target />)}
            <span>{info.goals[at]}</span>
            <span class="count">
              {now.count.toLocaleString()}
              {state === "open" && <span class="roomy-only"> now</span>}
            </span>
          </li>
        );
      })}
    </ul>
  );
}
