import type { Editor } from "../../editor/editor";

export function ChallengeMarks(_: { editor: Editor }) {
  return null;
}
