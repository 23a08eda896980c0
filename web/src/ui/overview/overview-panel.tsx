import type { Editor } from "../../editor/editor";
import { Coordinates } from "./coordinates";
import { Minimap } from "./minimap";
import { Population } from "./population";

export function OverviewPanel({ editor }: { editor: Editor }) {
  const { session, pointer } = editor;
  const palette = session.palette.value;
  if (!palette) return null;
  return (
    <section class="bar overview" aria-label="Overview">
      <div>
        <Minimap editor={editor} palette={palette} />
        <Coordinates scene={session.scene} palette={palette} pointedAt={pointer.cell} />
      </div>
      <Population editor={editor} palette={palette} />
    </section>
  );
}
