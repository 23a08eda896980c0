import type { Editor } from "../../editor/editor";

export function MakeAssignmentButton(_: { editor: Editor }) {
  return null;
}
