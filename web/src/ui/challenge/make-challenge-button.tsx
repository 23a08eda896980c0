import type { Editor } from "../../editor/editor";

export function MakeChallengeButton(_: { editor: Editor }) {
  return null;
}
