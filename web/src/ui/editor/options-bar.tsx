import type { Command } from "../../commands/command";
import { overviewCommands } from "../../commands/overview";
import {
  fileCommands,
  floatingCommands,
  selectionCommands,
  turnCommands,
} from "../../commands/patterns";
import { draftCommands, settingCommands, toolAmount, toolFamilies } from "../../commands/tools";
import type { Editor } from "../../editor/editor";
import { hand } from "../../editor/tools/hand";
import { inspectTool } from "../../editor/tools/inspect";
import { place, select } from "../../editor/tools/select";
import { CommandButton, LabelledButton } from "../common/command-button";
import { WorkbenchPart } from "../workbench/workbench-part";

type Props = { editor: Editor };

/** What can be done with the thing in hand, and nothing else. */
export function OptionsBar({ editor }: Props) {
  const Options = optionsFor(editor);
  if (!Options) return null;
  return (
    <section class="bar options" aria-label="Options">
      <Options editor={editor} />
    </section>
  );
}

function optionsFor({ toolbox, selection, showsAllTools }: Editor) {
  const tool = toolbox.tool.value;
  // Whoever asks for an area says how to mark it.
  if (tool === toolbox.areaPicker.tool) return undefined;
  if (tool === place) return FloatingOptions;
  if (tool === inspectTool) return Inspecting;
  if (selection.area.value) return SelectionOptions;
  if (tool === select) return NothingSelected;
  // The basic tools' rail has all that a brush needs.
  return tool === hand || (tool.isFreehand && !showsAllTools.value) ? undefined : ToolOptions;
}

function ToolOptions({ editor }: Props) {
  const families = Object.values<Command[]>(toolFamilies(editor));
  const family = families.find((members) => members.some(({ selected }) => selected));
  const { less, more, ...switches } = { ...settingCommands(editor), ...draftCommands(editor) };
  const { amount, unit } = toolAmount(editor) ?? {};
  const heeded = editor.toolbox.tool.value.settings ?? [];
  return (
    <>
      {family && <Buttons commands={family} />}
      {amount && (
        <>
          <hr />
          <CommandButton command={less} />
          <p class="readout">
            <b>{amount.value}</b> {unit}
          </p>
          <CommandButton command={more} />
        </>
      )}
      <hr />
      <Buttons
        commands={heeded.flatMap((it) => (it === "size" || it === "density" ? [] : switches[it]))}
      />
    </>
  );
}

function NothingSelected({ editor }: Props) {
  const { all, paste } = selectionCommands(editor);
  return (
    <>
      <p class="note">Drag to select</p>
      <LabelledButton command={all} />
      <LabelledButton command={paste} />
    </>
  );
}

function Inspecting({ editor }: Props) {
  return (
    <>
      <p class="note">Point at a cell, or tap it</p>
      <LabelledButton
        command={{ label: "Done", shortcut: "Esc", run: () => editor.toolbox.inspect(false) }}
      />
    </>
  );
}

function SelectionOptions({ editor }: Props) {
  const { cut, copy, paste, move, clearInside, clearOutside } = selectionCommands(editor);
  const files = fileCommands(editor);
  return (
    <>
      <Buttons commands={[cut, copy, paste]} />
      <hr />
      <CommandButton command={move} class="icon-button optional" />
      <Buttons commands={Object.values(turnCommands(editor))} />
      <hr />
      <Buttons commands={[clearInside, clearOutside]} />
      <hr />
      <Buttons commands={[files.keep, files.export]} />
      <CommandButton command={overviewCommands(editor).followShip} />
      <WorkbenchPart name="SelectionOptions" editor={editor} />
    </>
  );
}

function FloatingOptions({ editor }: Props) {
  const { replace, place, dismiss } = floatingCommands(editor);
  return (
    <>
      <Buttons commands={Object.values(turnCommands(editor))} />
      <hr />
      <Buttons commands={[replace, draftCommands(editor).draft, fileCommands(editor).keep]} />
      <CommandButton command={selectionCommands(editor).copy} class="icon-button optional" />
      <WorkbenchPart name="FloatingOptions" editor={editor} />
      <hr />
      <LabelledButton command={place} class="button primary" />
      <CommandButton command={dismiss} />
    </>
  );
}

function Buttons({ commands }: { commands: Command[] }) {
  return commands.map((command) => <CommandButton key={command.shortcut} command={command} />);
}
