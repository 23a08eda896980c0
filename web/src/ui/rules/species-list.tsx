import { Plus, TriangleAlert } from "lucide-preact";
import { MAX_SPECIES } from "../../protocol/generated";
import type { RuleEditorModel } from "../../rules/rule-editor-model";
import { addSpecies } from "../../rules/ruleset-edits";
import { Swatch } from "../common/swatch";
import { focusSoon } from "./focus";

export function SpeciesList({ model, chosen }: { model: RuleEditorModel; chosen: number }) {
  const ruleset = model.ruleset.value;
  const findings = model.findings.value;
  const isFull = ruleset.species.length >= MAX_SPECIES;
  const add = () => {
    model.edit(addSpecies(ruleset));
    model.chosen.value = ruleset.species.length;
    focusSoon(".species-page .name-field input");
  };
  return (
    <nav class="species-list" aria-label="Species of the draft">
      <ul>
        {ruleset.species.map(({ name, color }, number) => (
          <li key={name}>
            <button
              type="button"
              aria-current={number === chosen}
              onClick={() => (model.chosen.value = number)}
            >
              <Swatch number={number} color={color} />
              <span class="species-name">{name}</span>
              {findings.some(({ species }) => species === number) && (
                <TriangleAlert class="warning" role="img" aria-label="has a problem" />
              )}
            </button>
          </li>
        ))}
      </ul>
      <button type="button" class="button" disabled={isFull} onClick={add}>
        {isFull ? (
          `${MAX_SPECIES} is the most`
        ) : (
          <>
            <Plus /> Add a species
          </>
        )}
      </button>
    </nav>
  );
}
