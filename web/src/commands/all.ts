// Everything that a key or a button does. The keyboard, the tooltips and the help all read this.

import type { Editor } from "../editor/editor";
import type { Command } from "./command";
import {
  endOfPastKeys,
  momentCommands,
  rewindCommands,
  timelineToggle,
  undoCommands,
} from "./history";
import { overviewCommands } from "./overview";
import { fileCommands, floatingCommands, selectionCommands, turnCommands } from "./patterns";
import { socialCommands } from "./social";
import { cursorCommands, draftCommands, settingCommands, toolCommands } from "./tools";
import { speciesCommands, viewCommands, worldCommands } from "./world";

/** The commands, under the headings and in the order of the help. */
export function commandGroups(editor: Editor): Record<string, Command[]> {
  const all = (...groups: Record<string, Command>[]) => groups.flatMap(Object.values<Command>);
  return {
    ...editor.extensions.commandGroups(),
    "For everyone": all(worldCommands(editor), undoCommands(editor)),
    Tools: all(toolCommands(editor), settingCommands(editor), cursorCommands(editor)),
    Selection: all(selectionCommands(editor), turnCommands(editor), floatingCommands(editor)),
    "Drafts and patterns": all(draftCommands(editor), fileCommands(editor)),
    ...editor.workbench.value?.commandGroups(),
    Together: all(socialCommands(editor)),
    View: all(viewCommands(editor)),
    Seeing: all(overviewCommands(editor)),
    "The past": [timelineToggle(editor), ...all(rewindCommands(editor), momentCommands(editor))],
  };
}

/** Commands may share a key, and then the first that is enabled runs. */
export function allCommands(editor: Editor): Command[] {
  return [
    ...(editor.workbench.value?.trialKeys() ?? []),
    ...endOfPastKeys(editor),
    ...Object.values(commandGroups(editor)).flat(),
    ...speciesCommands(editor),
  ];
}
