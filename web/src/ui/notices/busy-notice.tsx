import { post, requestOf } from "../../net/api";
import type { Progress } from "../../protocol/generated";
import type { Session } from "../../world/session";

/** Long work that the world waits for. Its author and the hosts can cancel a jump. */
export function BusyNotice({ session, busy }: { session: Session; busy: Progress }) {
  const isOwn = session.outbox.unanswered.value.some(({ intent }) => intent.type === "jump");
  // On the socket it would wait behind the jump.
  const cancel = () =>
    requestOf(session.worldId, "/intents", post({ type: "cancel" })).catch((error: Error) =>
      session.toasts.warn(error.message),
    );
  return (
    <p class="pill">
      {busy.text}…
      <progress aria-label={busy.text} max={100} value={busy.percent} />
      {busy.cancellable && (isOwn || session.role.value === "host") && (
        <button type="button" onClick={cancel}>
          Cancel
        </button>
      )}
    </p>
  );
}
