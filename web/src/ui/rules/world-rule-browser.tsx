import { useSignal } from "@preact/signals";
import type { Editor } from "../../editor/editor";
import type { NamedRule } from "../../protocol/generated";
import { ChangeRulesDialog } from "./change-rules-dialog";
import { RuleBrowser } from "./rule-browser";

interface Props {
  editor: Editor;
  /** Takes a rule into the rule editor, if that is open. */
  onDraft?(rules: string): void;
  onClose(): void;
}

/** The rule browser of a world. A choice changes nothing until the player has said how. */
export function WorldRuleBrowser({ editor, onDraft, onClose }: Props) {
  const chosen = useSignal<NamedRule>();
  const rule = chosen.value;
  const draft = (rules: string) => {
    onDraft?.(rules);
    onClose();
  };
  return (
    <>
      <RuleBrowser
        current={editor.session.palette.value?.name}
        onChoose={(rule) => (chosen.value = rule)}
        onClose={onClose}
      />
      {rule && (
        <ChangeRulesDialog
          editor={editor}
          rules={rule}
          onDraft={onDraft && draft}
          onClose={() => (chosen.value = undefined)}
        />
      )}
    </>
  );
}
