import { undoCommands } from "../../commands/history";
import { fileCommands } from "../../commands/patterns";
import { toolCommands } from "../../commands/tools";
import { viewCommands, worldCommands } from "../../commands/world";
import type { Editor } from "../../editor/editor";
import { CommandButton } from "../common/command-button";

/** The one button for the brush's size goes round these. */
const SIZES = [1, 3, 8, 16];

/** The rail as a newcomer sees it. */
export function BasicTools({ editor }: { editor: Editor }) {
  const { brush, spray, eraser } = toolCommands(editor);
  const { brushSize } = editor.settings;
  const size = brushSize.value;
  const resize = {
    label: `Brush size: ${size}`,
    disabled: brush.disabled,
    run: () => (brushSize.value = SIZES.find((next) => next > size) ?? 1),
  };
  // Where each cell counts, broad strokes are of no use.
  if (editor.session.world.value?.game === "challenge") {
    return (
      <>
        <CommandButton command={brush} />
        <CommandButton command={eraser} />
        <CommandButton command={fileCommands(editor).library} />
        <hr />
        <CommandButton command={undoCommands(editor).undo} />
        <CommandButton command={worldCommands(editor).clear} />
        <hr />
        <CommandButton command={viewCommands(editor).help} class="icon-button optional" />
      </>
    );
  }
  return (
    <>
      <CommandButton command={brush} />
      <CommandButton command={spray} />
      <CommandButton command={eraser} />
      <CommandButton command={resize}>
        <span class="brush-size" style={{ "--size": Math.sqrt(Math.min(size, 16)) }} />
      </CommandButton>
      <CommandButton command={fileCommands(editor).library} class="icon-button optional" />
      <hr />
      <CommandButton command={undoCommands(editor).undo} />
      <hr />
      <CommandButton command={viewCommands(editor).help} class="icon-button optional" />
    </>
  );
}
