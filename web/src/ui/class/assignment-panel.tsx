import type { Editor } from "../../editor/editor";

export function AssignmentPanel(_: { editor: Editor }) {
  return null;
}
