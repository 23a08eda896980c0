import { useSignal } from "@preact/signals";
import type { ComponentChild } from "preact";
import type { Editor } from "../../editor/editor";
import { useMount } from "../common/hooks";

/** The rule editor's code is fetched when it is first opened. */
export function LazyRuleEditor({ editor }: { editor: Editor }) {
  const content = useSignal<ComponentChild>(null);
  useMount(async () => {
    try {
      const { openRuleEditor } = await import("./rule-editor");
      content.value = await openRuleEditor(editor);
    } catch (error) {
      editor.rulesAreOpen.value = false;
      editor.session.toasts.warn(`The rules cannot be opened. ${(error as Error).message}`);
    }
  });
  return <>{content.value}</>;
}
