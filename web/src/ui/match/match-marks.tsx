import type { Editor } from "../../editor/editor";

export function MatchMarks(_: { editor: Editor }) {
  return null;
}
