import type { Editor } from "../../editor/editor";

export function PlotsPanel(_: { editor: Editor }) {
  return null;
}
