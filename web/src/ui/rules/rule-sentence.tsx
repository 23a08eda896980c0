import type { Signal } from "@preact/signals";
import { Fragment } from "preact";
import type { Condition, Rule, RuleBook, SpeciesRules } from "../../protocol/generated";
import { countsIn, describeCounts } from "../../rules/counts";
import { describePlaces, placesOf, possibleCounts } from "../../rules/places";
import { namesIn, uncounted, withSwapping } from "../../rules/ruleset-edits";
import { InlineChance, InlineName, InlineVerb } from "./inline-fields";

/** The condition whose counts and places are being picked, or the swap's places. */
export type Picking = number | "swap" | undefined;

interface Props {
  ruleset: RuleBook;
  species: SpeciesRules;
  rule: Rule;
  picking: Signal<Picking>;
  onChange(rule: Rule, topic?: string): void;
}

/** A rule as a sentence whose words can be changed. */
export function RuleSentence({ ruleset, species, rule, picking, onChange }: Props) {
  const { swap } = rule;
  const pickerButton = (part: Picking, label: string, words: string) => (
    <button
      type="button"
      class="word"
      aria-label={`${label}: ${words}`}
      aria-expanded={picking.value === part}
      onClick={() => (picking.value = picking.value === part ? undefined : part)}
    >
      {words}
    </button>
  );
  return (
    <p class="sentence">
      {/^[aeiou]/i.test(species.name) ? "An" : "A"} <b>{species.name}</b> cell{" "}
      {rule.when.map((condition, at) => (
        <Fragment key={at}>
          {at === 0 ? "with" : "and"} {pickerButton(at, "How many", howMany(condition))}{" "}
          <InlineName
            label="Kind of neighbour"
            ruleset={ruleset}
            name={condition.of}
            offered={[condition.of, ...uncounted(ruleset, rule, placesOf(condition))]}
            onChoose={(of) => onChange({ ...rule, when: rule.when.with(at, { ...condition, of }) })}
          />{" "}
          {pickerButton(at, "Where", where(condition))}{" "}
        </Fragment>
      ))}
      <InlineVerb
        swaps={!!swap}
        onChoose={(swaps) => onChange(withSwapping(ruleset, species, rule, swaps))}
      />{" "}
      {swap ? (
        <>
          <InlineName
            label="Changes places with"
            ruleset={ruleset}
            name={swap.with}
            offered={namesIn(ruleset)}
            onChoose={(name) => onChange({ ...rule, swap: { ...swap, with: name } })}
          />{" "}
          {pickerButton("swap", "Where to", describePlaces(swap.among))}
        </>
      ) : (
        <InlineName
          label="Becomes"
          ruleset={ruleset}
          name={rule.to}
          offered={ruleset.species.map(({ name }) => name)}
          onChoose={(to) => onChange({ ...rule, to })}
        />
      )}
      {", "}
      <span class="no-wrap">
        <InlineChance
          chance={rule.chance}
          onChange={(chance) => onChange({ ...rule, chance }, "chance")}
        />{" "}
        of the time.
      </span>
    </p>
  );
}

function howMany(condition: Condition): string {
  return describeCounts(countsIn(condition.counts), possibleCounts(condition));
}

function where(condition: Condition): string {
  if (condition.among?.length) return describePlaces(condition.among);
  return condition.counts === "1" ? "neighbour" : "neighbours";
}
