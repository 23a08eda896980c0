import { useSignal } from "@preact/signals";
import { fetchLobby } from "../../net/api";
import { MAX_RULE_NAME, MAX_RULE_SENTENCE, type Preset } from "../../protocol/generated";
import type { RuleEditorModel } from "../../rules/rule-editor-model";
import { useMount } from "../common/hooks";
import { RulesChoice } from "../common/rules-choice";

interface Props {
  model: RuleEditorModel;
  disabled: boolean;
  onBrowse(): void;
  onFile(): void;
}

/** What concerns the ruleset as a whole. */
export function RulesetFields({ model, disabled, onBrowse, onFile }: Props) {
  const presets = useSignal<Preset[]>([]);
  useMount(async (unmounted) => {
    // Without the list, their names still work as rulestrings do.
    presets.value = (await fetchLobby(unmounted).catch(() => undefined))?.rulesets ?? [];
  });
  const ruleset = model.ruleset.value;
  const field = (key: "name" | "about", label: string, maxLength: number) => (
    <label class="field">
      {label}
      <input
        value={ruleset[key]}
        maxLength={maxLength}
        disabled={disabled}
        onInput={({ currentTarget }) => model.edit({ ...ruleset, [key]: currentTarget.value }, key)}
      />
    </label>
  );
  return (
    <>
      <RulesChoice
        // It tells a preset from a rulestring when it is made.
        key={presets.value.length}
        label="Start from…"
        presets={presets.value}
        placeholder="Other rules"
        chosen={model.draft.value.preset}
        onChoose={(rules) => rules && model.startFrom(rules)}
        onBrowse={onBrowse}
        onFile={onFile}
      />
      {!ruleset.family && field("name", "Name of these rules", MAX_RULE_NAME)}
      {!ruleset.family && field("about", "About them", MAX_RULE_SENTENCE)}
    </>
  );
}
