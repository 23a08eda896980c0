import { Info } from "lucide-preact";
import { creationNote } from "../../world/recent-worlds";
import type { Session } from "../../world/session";

/** What an upload or a recovery left out. It stays until it is dismissed, as it is said once. */
export function CreationNote({ session }: { session: Session }) {
  const note = creationNote.value;
  if (note?.worldId !== session.worldId) return null;
  return (
    <p class="pill warning">
      <Info /> {note.text}
      <button type="button" onClick={() => (creationNote.value = undefined)}>
        OK
      </button>
    </p>
  );
}
