import { Plus, Trash } from "lucide-preact";
import { type Group, MAX_GROUPS } from "../../protocol/generated";
import type { RuleEditorModel } from "../../rules/rule-editor-model";
import { addGroup } from "../../rules/ruleset-edits";
import { Swatch } from "../common/swatch";
import { focusSoon } from "./focus";
import { NameField } from "./name-field";

export function GroupsPage({ model }: { model: RuleEditorModel }) {
  const ruleset = model.ruleset.value;
  const isFull = ruleset.groups.length >= MAX_GROUPS;
  const add = () => {
    model.edit(addGroup(ruleset));
    focusSoon(".species-group:last-of-type input");
  };
  const toggle = (group: Group, name: string) => {
    const others = group.members.filter((member) => member !== name);
    const members = group.members.includes(name) ? others : [...others, name];
    const groups = ruleset.groups.map((it) => (it === group ? { ...group, members } : it));
    model.edit({ ...ruleset, groups });
  };

  return (
    <section class="page" aria-label="Groups">
      <p class="note">
        A group lets a rule count several species together, as in “with 3 living neighbours”.
      </p>
      {ruleset.groups.map((group, at) => (
        <fieldset key={at} class="species-group" aria-label={`Group ${group.name}`}>
          <div class="name-row">
            <NameField model={model} label="Group name" name={group.name} topic={`group ${at}`} />
            <button
              type="button"
              class="button danger"
              aria-label="Remove this group"
              onClick={() => model.remove(group.name)}
            >
              <Trash /> Remove
            </button>
          </div>
          <div class="chips">
            {ruleset.species.map(({ name, color }, number) => (
              <label key={name} class="chip check">
                <input
                  type="checkbox"
                  checked={group.members.includes(name)}
                  onChange={() => toggle(group, name)}
                />
                <Swatch number={number} color={color} />
                <span class="species-name">{name}</span>
              </label>
            ))}
          </div>
        </fieldset>
      ))}
      <button type="button" class="button" disabled={isFull} onClick={add}>
        <Plus /> {isFull ? `${MAX_GROUPS} groups are the most` : "Add a group"}
      </button>
    </section>
  );
}
