import { undoCommands } from "../../commands/history";
import { overviewCommands } from "../../commands/overview";
import { fileCommands } from "../../commands/patterns";
import { allToolsToggle, type ToolCommand, toolCommands, toolFamilies } from "../../commands/tools";
import { viewCommands, worldCommands } from "../../commands/world";
import type { Editor } from "../../editor/editor";
import { CommandButton } from "../common/command-button";
import { BasicTools } from "./basic-tools";

export function ToolRail({ editor }: { editor: Editor }) {
  const Tools = editor.showsAllTools.value ? AllTools : BasicTools;
  return (
    <section class="bar rail" aria-label="Tools">
      <Tools editor={editor} />
      <CommandButton command={allToolsToggle(editor)} />
    </section>
  );
}

function AllTools({ editor }: { editor: Editor }) {
  const { inspect, overview, fullScreen } = overviewCommands(editor);
  const { Brushes, Shapes, Fills } = toolFamilies(editor);
  const { eraser, select, hand } = toolCommands(editor);
  const { zoomIn, zoomOut, fit, help } = viewCommands(editor);
  const { undo, redo } = undoCommands(editor);
  return (
    <>
      <Family editor={editor} label="Brushes" members={Brushes} />
      <CommandButton command={eraser} />
      <Family editor={editor} label="Shapes" members={Shapes} />
      <Family editor={editor} label="Fills" members={Fills} />
      <CommandButton command={select} />
      <CommandButton command={hand} />
      <CommandButton command={fileCommands(editor).library} />
      <hr />
      <CommandButton command={undo} />
      <CommandButton command={redo} />
      <hr />
      <CommandButton command={zoomIn} class="icon-button optional" />
      <CommandButton command={zoomOut} class="icon-button optional" />
      <CommandButton command={fit} />
      <CommandButton command={fullScreen} class="icon-button upright-only" />
      <CommandButton command={inspect} class="icon-button upright-only" />
      <CommandButton command={overview} class="icon-button upright-only" />
      {!editor.session.world.value?.game && (
        <CommandButton command={worldCommands(editor).rules} class="icon-button upright-only" />
      )}
      <CommandButton command={help} class="icon-button optional" />
    </>
  );
}

interface FamilyProps {
  editor: Editor;
  label: string;
  members: ToolCommand[];
}

/** Stands for the member that was last used. The options bar then offers the others. */
function Family({ editor, label, members }: FamilyProps) {
  const used = editor.toolbox.recent.value.flatMap((tool) =>
    members.filter((it) => it.tool === tool),
  );
  const [latest] = [...used, ...members];
  if (!latest) return null;
  return <CommandButton command={{ ...latest, label }} class="icon-button family" />;
}
