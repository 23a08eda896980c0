// The words of a rule's sentence that can be changed.

import { useSignal } from "@preact/signals";
import { Shapes } from "lucide-preact";
import type { RuleBook } from "../../protocol/generated";
import { clamp } from "../../protocol/geometry";
import { Swatch } from "../common/swatch";

interface NameProps {
  label: string;
  ruleset: RuleBook;
  name: string;
  offered: string[];
  onChoose(name: string): void;
}

/** A species or a group. The system's own menu lies unseen over it. */
export function InlineName({ label, ruleset, name, offered, onChoose }: NameProps) {
  const number = ruleset.species.findIndex((species) => species.name === name);
  const color = ruleset.species[number]?.color;
  const kinds = Object.entries({ Species: ruleset.species, Groups: ruleset.groups })
    .map(([kind, all]) => ({ kind, all: all.filter((it) => offered.includes(it.name)) }))
    .filter(({ all }) => all.length > 0);
  return (
    <span class="word">
      {color ? <Swatch number={number} color={color} /> : <Shapes />}
      <bdi aria-hidden="true">{name}</bdi>
      <select
        aria-label={label}
        value={name}
        onChange={({ currentTarget }) => onChoose(currentTarget.value)}
      >
        {kinds.map(({ kind, all }) => (
          <optgroup key={kind} label={kind}>
            {all.map((it) => (
              <option key={it.name} value={it.name}>
                {it.name}
              </option>
            ))}
          </optgroup>
        ))}
      </select>
    </span>
  );
}

/** Whether a rule changes a cell or moves it. */
export function InlineVerb({
  swaps,
  onChoose,
}: {
  swaps: boolean;
  onChoose(swaps: boolean): void;
}) {
  const verbs = ["becomes", "changes places with"];
  return (
    <span class="word">
      <span aria-hidden="true">{verbs[Number(swaps)]}</span>
      <select
        aria-label="What it does"
        value={verbs[Number(swaps)]}
        onChange={({ currentTarget }) => onChoose(currentTarget.selectedIndex > 0)}
      >
        {verbs.map((verb) => (
          <option key={verb} value={verb}>
            {verb}
          </option>
        ))}
      </select>
    </span>
  );
}

interface ChanceProps {
  chance: number | null;
  onChange(chance: number | null): void;
}

/** In percent, where 100 is a rule that needs no roll. */
export function InlineChance({ chance, onChange }: ChanceProps) {
  const typed = useSignal<string>();
  const shown = typed.value ?? String(rounded((chance ?? 1) * 100));
  const onType = (text: string) => {
    typed.value = text;
    const percent = Number.parseFloat(text.replace(",", "."));
    if (!Number.isNaN(percent))
      onChange(percent < 100 ? rounded(clamp(percent / 100, 0, 1)) : null);
  };
  return (
    <label class="word">
      <input
        aria-label="Chance, in percent"
        inputMode="decimal"
        style={{ width: `${Math.max(shown.length, 2) + 0.3}ch` }}
        value={shown}
        maxLength={10}
        onFocus={({ currentTarget }) => currentTarget.select()}
        onInput={({ currentTarget }) => onType(currentTarget.value)}
        onBlur={() => (typed.value = undefined)}
      />
      %
    </label>
  );
}

/** Without it, 0.07 would be 7.000000000000001%. */
function rounded(value: number): number {
  return Number(value.toPrecision(12));
}
