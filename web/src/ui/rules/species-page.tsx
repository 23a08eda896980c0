import { Plus, Trash } from "lucide-preact";
import {
  MATERIALS,
  MAX_RULE_SENTENCE,
  MAX_RULES,
  type SpeciesRules,
} from "../../protocol/generated";
import type { RuleEditorModel } from "../../rules/rule-editor-model";
import { COLORS, changeSpecies, moved, newRule } from "../../rules/ruleset-edits";
import { focusSoon } from "./focus";
import { NameField } from "./name-field";
import { RuleCard } from "./rule-card";

/** One species: how it looks, and its rules in the order in which they are tried. */
export function SpeciesPage({ model, number }: { model: RuleEditorModel; number: number }) {
  const ruleset = model.ruleset.value;
  const species = ruleset.species[number];
  if (!species) return null;
  const { name, color, about, rules } = species;
  const findings = model.findings.value.filter((finding) => finding.species === number);

  const change = (change: Partial<SpeciesRules>, topic?: string) =>
    model.edit(changeSpecies(ruleset, number, change), topic && `${topic} ${number}`);
  const addRule = () => {
    change({ rules: [...rules, newRule(ruleset, number)] });
    focusSoon(".rule:last-child .word");
  };
  const moveRule = (from: number, to: number) => {
    change({ rules: moved(rules, from, to) });
    focusSoon(`.rule:nth-child(${to + 1}) .${to < from ? "earlier" : "later"}`);
  };
  const removeRule = (at: number) => {
    change({ rules: rules.toSpliced(at, 1) });
    focusSoon(".add-rule");
  };

  return (
    <section class="page species-page" aria-label="The chosen species">
      <div class="name-row">
        <input
          type="color"
          aria-label="Colour"
          value={color}
          onInput={({ currentTarget }) => change({ color: currentTarget.value }, "color")}
        />
        <NameField model={model} label="Species name" name={name} topic={`name ${number}`} />
        {number > 0 && ruleset.species.length > 2 && (
          <button
            type="button"
            class="button danger"
            aria-label="Remove this species"
            onClick={() => model.remove(name)}
          >
            <Trash /> Remove
          </button>
        )}
      </div>
      <div class="color-choices">
        {COLORS.map((paint) => (
          <button
            key={paint}
            type="button"
            class="swatch"
            style={{ "--color": paint }}
            aria-label={`Use ${paint}`}
            aria-pressed={paint === color}
            onClick={() => change({ color: paint })}
          />
        ))}
      </div>
      {number > 0 && (
        <label class="material">
          Material
          <select
            value={species.material}
            onChange={({ currentTarget }) =>
              change({ material: MATERIALS[currentTarget.selectedIndex]?.value ?? "flat" })
            }
          >
            {MATERIALS.map(({ value, label }) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </select>
          <span class="note">
            {MATERIALS.find(({ value }) => value === species.material)?.about}
          </span>
        </label>
      )}
      <input
        aria-label="About this species"
        placeholder="What is it like? (optional)"
        value={about}
        maxLength={MAX_RULE_SENTENCE}
        onInput={({ currentTarget }) => change({ about: currentTarget.value }, "about")}
      />
      <p class="note">
        {number === 0 && "This is empty space, so its rules say what is born. "}
        {rules.length === 0
          ? "It has no rules, so it never changes. To make it spread, choose the species that it should grow over, and add a rule there."
          : "A cell follows the first rule that fits. If none does, it stays as it is."}
      </p>
      <ol class="rules" aria-label="Its rules">
        {rules.map((rule, at) => (
          <RuleCard
            key={at}
            ruleset={ruleset}
            species={species}
            rule={rule}
            place={at}
            findings={findings.filter((finding) => finding.rule === at)}
            onChange={(to, topic) => change({ rules: rules.with(at, to) }, topic && topic + at)}
            onMove={(to) => moveRule(at, to)}
            onRemove={() => removeRule(at)}
          />
        ))}
      </ol>
      <button
        type="button"
        class="button add-rule"
        disabled={rules.length >= MAX_RULES}
        onClick={addRule}
      >
        <Plus /> {rules.length < MAX_RULES ? "Add a rule" : `${MAX_RULES} rules are the most`}
      </button>
    </section>
  );
}
