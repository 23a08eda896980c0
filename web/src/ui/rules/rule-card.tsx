import { useSignal } from "@preact/signals";
import { ArrowDown, ArrowUp, Plus, Trash } from "lucide-preact";
import {
  type Condition,
  DIRECTIONS,
  type Finding,
  MAX_CONDITIONS,
  MAX_RULE_SENTENCE,
  type Rule,
  type RuleBook,
  type SpeciesRules,
} from "../../protocol/generated";
import { placesOf, withPlaces } from "../../rules/places";
import { uncounted } from "../../rules/ruleset-edits";
import { CommandButton } from "../common/command-button";
import { CountsPicker } from "./counts-picker";
import { withoutLine } from "./findings";
import { focusSoon } from "./focus";
import { PlacesPicker } from "./places-picker";
import { type Picking, RuleSentence } from "./rule-sentence";

interface Props {
  ruleset: RuleBook;
  species: SpeciesRules;
  rule: Rule;
  /** Among the species' rules, from 0. */
  place: number;
  findings: Finding[];
  onChange(rule: Rule, topic?: string): void;
  onMove(to: number): void;
  onRemove(): void;
}

/** One rule: its sentence, the picker for the word that was pressed, and its buttons. */
export function RuleCard({ ruleset, species, rule, place, findings, ...on }: Props) {
  const picking = useSignal<Picking>();
  const at = typeof picking.value === "number" ? picking.value : -1;
  const [picked, swap] = [rule.when[at], rule.swap];
  const [first, second] = uncounted(ruleset, rule, DIRECTIONS);
  // Empty space is the least likely to be wanted.
  const next = rule.when.length < MAX_CONDITIONS && (second ?? first);

  const setWhen = (when: Condition[]) => on.onChange({ ...rule, when });
  const removeCondition = () => {
    setWhen(rule.when.toSpliced(at, 1));
    picking.value = undefined;
    focusSoon(`.rule:nth-child(${place + 1}) :is(button, select)`);
  };
  const addCondition = (of: string) => {
    setWhen([...rule.when, { of, counts: "1-8" }]);
    picking.value = rule.when.length;
  };
  const move = (to: number) => ({
    disabled: !species.rules[to],
    run() {
      picking.value = undefined;
      on.onMove(to);
    },
  });

  return (
    <li class="rule" aria-label={`Rule ${place + 1}`} data-faulty={findings.length > 0}>
      <RuleSentence
        ruleset={ruleset}
        species={species}
        rule={rule}
        picking={picking}
        onChange={on.onChange}
      />
      {picked && (
        <>
          <PlacesPicker
            legend="Which neighbours does it look at?"
            places={placesOf(picked)}
            color={species.color}
            onChange={(places) => setWhen(rule.when.with(at, withPlaces(picked, places)))}
          />
          <CountsPicker
            condition={picked}
            onChange={(counts) => setWhen(rule.when.with(at, { ...picked, counts }))}
            onRemove={removeCondition}
          />
        </>
      )}
      {swap && picking.value === "swap" && (
        <PlacesPicker
          legend="Where may it move? It tries straight down or up first, and sideways last."
          places={swap.among}
          color={species.color}
          onChange={(among) => on.onChange({ ...rule, swap: { ...swap, among } })}
        />
      )}
      <div class="rule-tools">
        <input
          aria-label="Reason"
          placeholder="Why? (optional)"
          value={rule.why}
          maxLength={MAX_RULE_SENTENCE}
          onInput={({ currentTarget }) => on.onChange({ ...rule, why: currentTarget.value }, "why")}
        />
        {next && (
          <button
            type="button"
            class="button"
            aria-label="Add a condition"
            onClick={() => addCondition(next)}
          >
            <Plus /> Condition
          </button>
        )}
        <CommandButton
          class="icon-button earlier"
          command={{ label: "Try it earlier", icon: ArrowUp, ...move(place - 1) }}
        />
        <CommandButton
          class="icon-button later"
          command={{ label: "Try it later", icon: ArrowDown, ...move(place + 1) }}
        />
        <CommandButton command={{ label: "Remove this rule", icon: Trash, run: on.onRemove }} />
      </div>
      {findings.map(({ message }) => (
        <p key={message} class="note warning">
          {withoutLine(message)}
        </p>
      ))}
    </li>
  );
}
