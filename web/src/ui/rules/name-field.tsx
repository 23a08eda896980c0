import { useSignal } from "@preact/signals";
import { MAX_RULE_NAME } from "../../protocol/generated";
import type { RuleEditorModel } from "../../rules/rule-editor-model";
import { namesIn } from "../../rules/ruleset-edits";

interface Props {
  model: RuleEditorModel;
  label: string;
  name: string;
  /** Tells this field from the others, for undo. */
  topic: string;
}

/** Renames as the player types. A name that is blank or taken would tangle the rules, so it waits. */
export function NameField({ model, label, name, topic }: Props) {
  const typed = useSignal<string>();
  const wanted = typed.value?.trim() ?? name;
  const isTaken = (it: string) => it !== name && namesIn(model.ruleset.value).includes(it);
  const onType = (text: string) => {
    typed.value = text;
    const to = text.trim();
    if (to && to !== name && !isTaken(to)) model.rename(name, to, topic);
  };
  return (
    <div class="name-field">
      <input
        aria-label={label}
        aria-invalid={isTaken(wanted)}
        value={typed.value ?? name}
        maxLength={MAX_RULE_NAME}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        onInput={({ currentTarget }) => onType(currentTarget.value)}
        onBlur={() => (typed.value = undefined)}
      />
      {isTaken(wanted) && (
        <p class="note warning" role="alert">
          That name is taken.
        </p>
      )}
    </div>
  );
}
