import type { Editor } from "../../editor/editor";

export function ChallengePanel(_: { editor: Editor }) {
  return null;
}
