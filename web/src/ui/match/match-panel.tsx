import type { Editor } from "../../editor/editor";

export function MatchPanel(_: { editor: Editor }) {
  return null;
}
