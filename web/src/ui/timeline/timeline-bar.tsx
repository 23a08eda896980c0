import { useSignal } from "@preact/signals";
import { asText } from "../../browser/theme";
import { momentCommands, rewindCommands } from "../../commands/history";
import { fileCommands } from "../../commands/patterns";
import type { Editor } from "../../editor/editor";
import { TIME_SPANS } from "../../protocol/generated";
import type { Session } from "../../world/session";
import { Segments } from "../common/choice";
import { CommandButton, LabelledButton } from "../common/command-button";
import { formatToFit } from "../common/format-to-fit";
import { useFreshHistory } from "../common/use-fresh-history";
import { RevertButton } from "../notices/revert-button";
import { Scrubber } from "./scrubber";

export function TimelineBar({ editor, speed }: { editor: Editor; speed: number }) {
  const { session } = editor;
  const span = useSignal(60);
  useFreshHistory(session);

  return (
    <section class="bar timeline" aria-label="Timeline">
      <Caption session={session} />
      <Segments
        legend="Time shown"
        options={TIME_SPANS}
        chosen={span.value}
        onChoose={(seconds) => (span.value = seconds)}
      />
      <Scrubber rewind={session.rewind} generations={span.value * speed} />
      <Controls editor={editor} />
    </section>
  );
}

/** Says in words where the player is. */
function Caption({ session }: { session: Session }) {
  const { moment, present, history } = session.rewind;
  if (!moment.value) {
    return (
      <p class="caption">
        <b>Live</b> <span>Drag back to see the past</span>
      </p>
    );
  }
  const { generation, before } = moment.value;
  const mark = history.value?.marks.find(({ gesture }) => gesture === before);
  // A jump's mark lies where it arrived, but the cells before it are those that it began with.
  const isFirstThere =
    mark && mark === history.value?.marks.find((it) => it.generation === generation);
  const [shown = generation] =
    (isFirstThere && session.rewind.jumps.find(([, to]) => to === generation)) || [];
  return (
    <p class="caption">
      <b>
        {shown < 1e9 && "Generation "}
        {shown.toLocaleString()}
      </b>{" "}
      {mark ? (
        <span>
          before <bdi style={{ color: asText(mark.color) }}>{mark.name}</bdi> {mark.text}
        </span>
      ) : (
        <span>{formatToFit(present.value - generation)} behind</span>
      )}
      {mark?.sweeping && session.role.value !== "viewer" && (
        <RevertButton
          session={session}
          gesture={mark.gesture}
          label="Undo that"
          onRevert={() => session.rewind.goTo()}
        />
      )}
    </p>
  );
}

function Controls({ editor }: { editor: Editor }) {
  const { live, ...moves } = rewindCommands(editor);
  const { fork, restore } = momentCommands(editor);
  return (
    <>
      <div class="timeline-steps">
        {Object.entries(moves).map(([name, command]) => (
          <CommandButton key={name} command={command} />
        ))}
      </div>
      <div class="timeline-actions">
        <CommandButton command={fileCommands(editor).export} hint="Export this moment, or a GIF" />
        <LabelledButton command={fork} hint="Start a new world from this moment" />
        <LabelledButton command={restore} hint="Put the shared world back to this" />
      </div>
      <LabelledButton command={live} class="button primary to-live" />
    </>
  );
}
