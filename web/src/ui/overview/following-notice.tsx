import { Eye, LocateFixed } from "lucide-preact";
import type { Editor } from "../../editor/editor";

/** Which player or spaceship the view follows, and the way out. */
export function FollowingNotice({
  editor: { following, followedShip, viewport },
}: {
  editor: Editor;
}) {
  const leader = following.leader.value;
  return (
    <div aria-live="polite">
      {leader && (
        <p class="pill following" style={{ "--color": leader.color }}>
          <Eye />
          <span>
            Following <bdi>{leader.name}</bdi>
          </span>
          <button type="button" aria-label="Stop following" onClick={() => following.stop()}>
            Stop
          </button>
        </p>
      )}
      {followedShip.value && (
        <p class="pill">
          <LocateFixed />
          <span>Following {followedShip.value}</span>
          <button type="button" aria-label="Stop following" onClick={() => viewport.stopTracking()}>
            Stop
          </button>
        </p>
      )}
    </div>
  );
}
