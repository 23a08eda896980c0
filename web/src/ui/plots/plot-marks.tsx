import type { Editor } from "../../editor/editor";

export function PlotMarks(_: { editor: Editor }) {
  return null;
}
