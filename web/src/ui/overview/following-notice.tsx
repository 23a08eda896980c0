import { Eye } from "lucide-preact";
import type { Following } from "../../social/following";

/** A frame around the screen in the leader's colour, and the way out. */
export function FollowingNotice({ following }: { following: Following }) {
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
    </div>
  );
}
