import { useSignal } from "@preact/signals";
import { ArrowDown, ArrowUp, Plus, Trash } from "lucide-preact";
import { Fragment } from "preact";
import {
  type Condition,
  type Finding,
  MAX_CONDITIONS,
  MAX_RULE_SENTENCE,
  type Rule,
  type RuleBook,
  type SpeciesRules,
} from "../../protocol/generated";
import { countsIn, describeCounts } from "../../rules/counts";
import { namesIn } from "../../rules/ruleset-edits";
import { CommandButton } from "../common/command-button";
import { CountsPicker } from "./counts-picker";
import { withoutLine } from "./findings";
import { focusSoon } from "./focus";
import { InlineChance, InlineName } from "./inline-fields";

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

/** A rule as a sentence whose words can be changed. */
export function RuleCard({ ruleset, species, rule, place, findings, ...on }: Props) {
  /** The condition whose counts are being picked. */
  const picking = useSignal(-1);
  const picked = rule.when[picking.value];
  const uncounted = namesIn(ruleset).filter((name) => rule.when.every(({ of }) => of !== name));
  // Empty space is the least likely to be wanted.
  const next = rule.when.length < MAX_CONDITIONS && (uncounted[1] ?? uncounted[0]);

  const setWhen = (when: Condition[]) => on.onChange({ ...rule, when });
  const removeCondition = () => {
    setWhen(rule.when.toSpliced(picking.value, 1));
    picking.value = -1;
    focusSoon(`.rule:nth-child(${place + 1}) :is(button, select)`);
  };
  const addCondition = (of: string) => {
    setWhen([...rule.when, { of, counts: "1-8" }]);
    picking.value = rule.when.length;
  };
  const move = (to: number) => ({
    disabled: !species.rules[to],
    run() {
      picking.value = -1;
      on.onMove(to);
    },
  });

  return (
    <li class="rule" aria-label={`Rule ${place + 1}`} data-faulty={findings.length > 0}>
      <p class="sentence">
        {/^[aeiou]/i.test(species.name) ? "An" : "A"} <b>{species.name}</b> cell{" "}
        {rule.when.map((condition, at) => (
          <Fragment key={at}>
            {at === 0 ? "with" : "and"}{" "}
            <button
              type="button"
              class="word"
              aria-label={`How many: ${describeCounts(countsIn(condition.counts))}`}
              aria-expanded={picking.value === at}
              onClick={() => (picking.value = picking.value === at ? -1 : at)}
            >
              {describeCounts(countsIn(condition.counts))}
            </button>{" "}
            <InlineName
              label="Kind of neighbour"
              ruleset={ruleset}
              name={condition.of}
              offered={[condition.of, ...uncounted]}
              onChoose={(of) => setWhen(rule.when.with(at, { ...condition, of }))}
            />{" "}
            {condition.counts === "1" ? "neighbour" : "neighbours"}{" "}
          </Fragment>
        ))}
        becomes{" "}
        <InlineName
          label="Becomes"
          ruleset={ruleset}
          name={rule.to}
          offered={ruleset.species.map(({ name }) => name)}
          onChoose={(to) => on.onChange({ ...rule, to })}
        />
        {", "}
        <span class="no-wrap">
          <InlineChance
            chance={rule.chance}
            onChange={(chance) => on.onChange({ ...rule, chance }, "chance")}
          />{" "}
          of the time.
        </span>
      </p>
      {picked && (
        <CountsPicker
          condition={picked}
          onChange={(counts) => setWhen(rule.when.with(picking.value, { ...picked, counts }))}
          onRemove={removeCondition}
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
