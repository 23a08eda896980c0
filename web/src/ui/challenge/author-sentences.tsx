import {
  type Bound,
  boundOf,
  type Timing,
  timingOf,
  withBound,
  withTiming,
} from "../../challenge/draft";
import {
  type Allow,
  type Goal,
  type Group,
  MAX_ALLOWED_CELLS,
  MAX_CHALLENGE_SIDE,
  MAX_GOAL_GENERATION,
  type Zone,
} from "../../protocol/generated";
import { NumberField, Pick } from "./author-fields";

const MOST_CELLS = MAX_CHALLENGE_SIDE ** 2;
const BOUNDS: [Bound, string][] = [
  ["at_least", "At least"],
  ["at_most", "At most"],
  ["none", "No"],
  ["between", "From"],
];
const TIMINGS: [Timing, string][] = [
  ["at", "in generation"],
  ["by", "once, by generation"],
  ["until", "always, until generation"],
];

interface Props<Item> {
  item: Item;
  species: string[];
  /** Only a goal can name one. */
  groups?: Group[];
  zones: Zone[];
  onChange(item: Item): void;
}

export function AllowSentence(props: Props<Allow>) {
  const { item, onChange } = props;
  return (
    <>
      <NumberField
        label="Cells to place"
        value={item.cells}
        min={1}
        max={MAX_ALLOWED_CELLS}
        onChange={(cells) => onChange({ ...item, cells })}
      />
      <SpeciesAndZone {...props} verb="place" />
    </>
  );
}

export function GoalSentence(props: Props<Goal>) {
  const { item: goal, onChange } = props;
  const [bound, timing] = [boundOf(goal), timingOf(goal)];
  const numberField = (key: "at_least" | "at_most" | Timing, label: string, max: number) => (
    <NumberField
      label={label}
      value={goal[key] ?? 0}
      max={max}
      onChange={(value) => onChange({ ...goal, [key]: value })}
    />
  );
  return (
    <>
      <Pick
        label="How many"
        value={bound}
        options={BOUNDS}
        onChange={(it) => onChange(withBound(goal, it))}
      />
      {(bound === "at_least" || bound === "between") &&
        numberField("at_least", "Fewest cells", MOST_CELLS)}
      {bound === "between" && "to"}
      {(bound === "at_most" || bound === "between") &&
        numberField("at_most", "Most cells", MOST_CELLS)}
      <SpeciesAndZone {...props} verb="count" />
      <span>
        <Pick
          label="When"
          value={timing}
          options={TIMINGS}
          onChange={(it) => onChange(withTiming(goal, it))}
        />
        {numberField(timing, "Generation", MAX_GOAL_GENERATION)}
      </span>
    </>
  );
}

function SpeciesAndZone<Item extends Allow | Goal>({
  item,
  species,
  groups = [],
  zones,
  onChange,
  verb,
}: Props<Item> & { verb: string }) {
  const choices = [
    ...species.map((name): [string, string] => [name, name]),
    ...groups.map(({ name, members }): [string, string] => [
      name,
      `${name} (${members.join(", ")})`,
    ]),
  ];
  const places = zones.map(({ name }): [string, string] => [name, `in ${name}`]);
  return (
    <>
      <Pick
        label={`Species to ${verb}`}
        value={item.species}
        options={choices}
        onChange={(species) => onChange({ ...item, species })}
      />
      <Pick
        label={`Where to ${verb}`}
        value={item.zone ?? ""}
        options={[["", "anywhere"], ...places]}
        onChange={(zone) => onChange({ ...item, zone: zone || undefined })}
      />
    </>
  );
}
