import { Ghost } from "lucide-preact";
import { draftCommands } from "../../commands/tools";
import type { Editor } from "../../editor/editor";

/** Says why paint does not reach the world, and offers the two ways out. */
export function DraftPill({ editor }: { editor: Editor }) {
  const { land, discard } = draftCommands(editor);
  const holdsPattern = editor.floating.pattern.value !== undefined;
  const tryIt = editor.workbench.value?.commands().tryIt;
  return (
    <p class="pill">
      <Ghost />
      <span>
        Draft
        {holdsPattern && <span class="optional">: Enter adds the pattern in hand to it.</span>}
        {!holdsPattern && land.disabled && ": what you draw waits until you land it."}
      </span>
      {!land.disabled && tryIt && (
        <button type="button" onClick={tryIt.run}>
          Try it
        </button>
      )}
      {!land.disabled && (
        <button type="button" onClick={land.run}>
          Land it {!holdsPattern && <kbd class="optional">{land.shortcut}</kbd>}
        </button>
      )}
      <button type="button" onClick={discard.run}>
        {land.disabled ? "Stop" : "Discard"}
      </button>
    </p>
  );
}
