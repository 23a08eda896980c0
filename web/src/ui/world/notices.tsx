import { Eye, LoaderCircle, Snail } from "lucide-preact";
import type { Session } from "../../world/session";

/** How things stand, and below that, what just happened. */
export function Notices({ session }: { session: Session }) {
  return (
    <div class="notices" role="status">
      <Condition session={session} />
      {session.toasts.shown.value.map(({ topic, who, text }) => (
        <p key={topic} class={who ? "pill" : "pill warning"}>
          <span>
            {who && <bdi style={{ color: who.color }}>{who.name}</bdi>} {text}
          </span>
        </p>
      ))}
    </div>
  );
}

function Condition({ session }: { session: Session }) {
  const status = session.status.value;
  const world = session.world.value;

  if (status.state === "connecting") {
    return (
      <p class="pill">
        <LoaderCircle class="spinner" /> Connecting…
      </p>
    );
  }
  if (status.state === "reconnecting") {
    const cause = world ? "Connection lost." : "The server is not answering.";
    return (
      <p class="pill warning">
        <LoaderCircle class="spinner" /> {status.refusal?.message ?? cause} Reconnecting…
        <button type="button" onClick={() => session.reconnect()}>
          Try now
        </button>
      </p>
    );
  }
  return (
    <>
      {!session.canEdit.value && (
        <p class="pill">
          <Eye /> View only. Ask the host for a link to paint.
        </p>
      )}
      {world?.lagging && !world.paused && (
        <p class="pill warning">
          <Snail /> The server cannot keep this speed, so the world runs slower.
        </p>
      )}
    </>
  );
}
