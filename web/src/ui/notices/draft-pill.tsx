import { Ghost } from "lucide-preact";
import { draftCommands } from "../../commands/tools";
import type { Editor } from "../../editor/editor";

/** Says why paint does not reach the world, and offers the two ways out. */
export function DraftPill({ editor }: { editor: Editor }) {
  const { land, discard } = draftCommands(editor);
  return (
    <p class="pill">
      <Ghost /> {land.disabled ? "Draft: what you draw waits until you land it." : "Draft"}
      {!land.disabled && (
        <button type="button" onClick={land.run}>
          Land it <kbd class="optional">{land.shortcut}</kbd>
        </button>
      )}
      <button type="button" onClick={discard.run}>
        {land.disabled ? "Stop" : "Discard"}
      </button>
    </p>
  );
}
