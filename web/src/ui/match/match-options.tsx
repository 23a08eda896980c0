import { arenaPictureUrl } from "../../match/api";
import type { Arena, ComputerLevel } from "../../protocol/generated";
import { Choice, type Option } from "../common/choice";

export interface Options {
  arena?: string;
  computer: ComputerLevel;
  rounds: number;
  seconds: number;
}

const LEVELS: Option<ComputerLevel>[] = [
  { value: "easy", label: "Easy", about: "It tries a few moves in each round." },
  { value: "medium", label: "Medium", about: "It tries dozens." },
  { value: "hard", label: "Hard", about: "It tries hundreds, and thinks two rounds ahead." },
];
const ROUNDS = [1, 3, 5, 8].map((value) => ({ value, label: String(value) }));
const LATE = "When the time is up, a plan lands as it is.";
const CLOCKS = [
  { value: 0, label: "None", about: "Take minutes or days. The match waits for you." },
  { value: 30, label: "30 s", about: LATE },
  { value: 60, label: "1 min", about: LATE },
  { value: 180, label: "3 min", about: LATE },
];

export function MatchOptions(props: { options: Options; onChange(to: Partial<Options>): void }) {
  const { options, onChange } = props;
  return (
    <div class="match-fields">
      <Choice
        legend="The computer’s level"
        options={LEVELS}
        chosen={options.computer}
        onChoose={(computer) => onChange({ computer })}
      />
      <Choice
        legend="Rounds"
        options={ROUNDS}
        chosen={options.rounds}
        onChoose={(rounds) => onChange({ rounds })}
      />
      <Choice
        legend="Clock for each plan"
        options={CLOCKS}
        chosen={options.seconds}
        onChoose={(seconds) => onChange({ seconds })}
      />
    </div>
  );
}

interface ArenaProps {
  arenas: Arena[];
  /** The first, unless one has been chosen. */
  chosen?: string;
  onChoose(id: string): void;
}

export function ArenaChoice({ arenas, chosen = arenas[0]?.id, onChoose }: ArenaProps) {
  return (
    <div class="arenas" role="radiogroup" aria-label="Arena">
      {arenas.map(({ id, name, about }) => (
        <label key={id} class="tile">
          <input type="radio" name="arena" checked={id === chosen} onChange={() => onChoose(id)} />
          <span class="tile-picture">
            <img src={arenaPictureUrl(id)} alt="" />
          </span>
          <b>{name}</b> <span class="note">{about}</span>
        </label>
      ))}
    </div>
  );
}
