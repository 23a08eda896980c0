import { useComputed } from "@preact/signals";
import { timelineToggle } from "../../commands/history";
import { worldCommands } from "../../commands/world";
import type { Editor } from "../../editor/editor";
import { MAX_SPEED, type WorldInfo } from "../../protocol/generated";
import { CommandButton } from "../common/command-button";
import { formatToFit } from "../common/format-to-fit";
import { WorkbenchPart } from "../workbench/workbench-part";
import { GenerationReadout } from "./generation-readout";

/** The controls of time, which everyone shares. */
export function PlaybackBar({ editor, world }: { editor: Editor; world: WorldInfo }) {
  const { pause, step, slower, faster, clear } = worldCommands(editor);
  // Rendered as a signal, so that a new generation changes one text node and nothing else.
  const generation = useComputed(() => formatToFit(editor.session.rewind.present.value));
  const showsAll = editor.showsAllTools.value;
  const isMax = world.speed === MAX_SPEED;
  return (
    <section class="bar playback" aria-label="Time">
      <CommandButton command={pause} class={world.paused ? "icon-button highlighted" : undefined} />
      {showsAll && <CommandButton command={step} />}
      <WorkbenchPart name="Counter" editor={editor}>
        <GenerationReadout generation={generation} paused={world.paused} />
      </WorkbenchPart>
      <hr />
      <CommandButton command={slower} />
      <p class={world.lagging ? "readout warning" : "readout"}>
        <b>{isMax ? "Max" : world.speed}</b> speed
      </p>
      <CommandButton command={faster} />
      {showsAll && (
        <>
          <hr />
          <CommandButton command={timelineToggle(editor)} />
          <CommandButton command={clear} />
        </>
      )}
    </section>
  );
}
