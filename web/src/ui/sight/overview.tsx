import type { Editor } from "../../editor/editor";
import { cellAt } from "../../protocol/geometry";
import { sightCommands } from "../../sight/commands";
import { CommandButton } from "../world/command-button";

/** The corner that tells what is going on in the world. */
export function Overview({ editor: { sight, pointedAt } }: { editor: Editor }) {
  const at = pointedAt.value;
  return (
    <section class="bar overview" aria-label="Overview">
      {sight.overviewIsOpen.value && at && cellAt(at).join(", ")}
      <CommandButton command={sightCommands(sight).overview} />
    </section>
  );
}
