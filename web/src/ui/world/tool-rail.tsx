import { toolCommands, viewCommands } from "../../editor/commands";
import type { Editor } from "../../editor/editor";
import { undoCommands } from "../../editor/history-commands";
import { CommandButton } from "./command-button";

export function ToolRail({ editor }: { editor: Editor }) {
  const { brush, hand, smaller, larger } = toolCommands(editor);
  const { zoomIn, zoomOut, fit, help } = viewCommands(editor);
  const { undo, redo } = undoCommands(editor);
  return (
    <section class="bar rail" aria-label="Tools">
      <CommandButton command={brush} />
      <CommandButton command={hand} />
      <hr />
      <div class="stepper">
        <CommandButton command={smaller} />
        <p class="readout">
          <b>{editor.brushSize.value}</b> size
        </p>
        <CommandButton command={larger} />
      </div>
      <hr />
      <CommandButton command={undo} />
      <CommandButton command={redo} />
      <hr />
      <div class="stepper optional">
        <CommandButton command={zoomOut} />
        <CommandButton command={zoomIn} />
      </div>
      <CommandButton command={fit} />
      <CommandButton command={help} />
    </section>
  );
}
