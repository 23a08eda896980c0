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

/**
 * Renames as the player types. A name that is blank or taken would tangle the rules, so while the
 * field holds one, the name is what it was before the typing began.
 */
export function NameField({ model, label, name, topic }: Props) {
  const typing = useSignal<{ text: string; before: string }>();
  const wanted = typing.value?.text.trim() ?? name;
  const isTaken = (it: string) => it !== name && namesIn(model.ruleset.value).includes(it);
  const onType = (text: string) => {
    const before = typing.value?.before ?? name;
    typing.value = { text, before };
    const to = text.trim() && !isTaken(text.trim()) ? text.trim() : before;
    if (to !== name && !isTaken(to)) model.rename(name, to, topic);
  };
  const onBlur = () => {
    if (isTaken(wanted)) model.remark.value = `“${wanted}” is taken, so the name stays “${name}”.`;
    typing.value = undefined;
  };
  return (
    <div class="name-field">
      <input
        aria-label={label}
        aria-invalid={isTaken(wanted)}
        value={typing.value?.text ?? name}
        maxLength={MAX_RULE_NAME}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        onInput={({ currentTarget }) => onType(currentTarget.value)}
        onBlur={onBlur}
      />
      {isTaken(wanted) && (
        <p class="note warning" role="alert">
          That name is taken.
        </p>
      )}
    </div>
  );
}
