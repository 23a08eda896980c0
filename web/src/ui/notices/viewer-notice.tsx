import { Eye } from "lucide-preact";
import { Keyring } from "../../net/keyring";
import { stopOnlyWatching } from "../../world/follow-credentials";
import type { Session } from "../../world/session";

const REASONS = {
  lost_link: "Your link does not work any more, so you only watch. Anyone may paint here.",
  viewer_link: "View only, as you opened a viewer link. You also have one for painting.",
};

/** Says why the player cannot paint, and lets them choose to where they could. */
export function ViewerNotice({ session }: { session: Session }) {
  const reason = new Keyring(session.worldId).watched.onlyWatches;
  return (
    <p class="pill">
      <Eye /> {reason ? REASONS[reason] : "View only. Ask the host to let you paint."}
      {reason && (
        <button type="button" onClick={() => stopOnlyWatching(session)}>
          Join as editor
        </button>
      )}
    </p>
  );
}
