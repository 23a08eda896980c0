import { CloudOff, History, LoaderCircle, MapPin, Snail, Tag } from "lucide-preact";
import { asText } from "../../browser/theme";
import type { Editor } from "../../editor/editor";
import type { Session } from "../../world/session";
import type { Toast } from "../../world/toasts";
import { BusyNotice } from "./busy-notice";
import { CreationNote } from "./creation-note";
import { DescriptionNote } from "./description-note";
import { DraftPill } from "./draft-pill";
import { HeldPatternNote } from "./held-pattern-note";
import { KeepLinkNotice } from "./keep-link-notice";
import { OutgrownNotice } from "./outgrown-notice";
import { RevertButton } from "./revert-button";
import { ViewerNotice } from "./viewer-notice";

/** How things stand, and below that, what just happened. */
export function Notices({ editor }: { editor: Editor }) {
  const { session, tasks, labelling } = editor;
  return (
    <div class="notices" role="status">
      <StatusNotices session={session} />
      {session.outbox.isFull.value && (
        <p class="pill alarm">
          <CloudOff />
          <span>
            <b>Painting is off until the server answers.</b> What you have painted so far waits, but
            there is no room for more.
          </span>
        </p>
      )}
      <DescriptionNote editor={editor} />
      <HeldPatternNote editor={editor} />
      <CreationNote session={session} />
      {!editor.hasOverlay.value && !editor.guide.prompt.value && (
        <KeepLinkNotice session={session} />
      )}
      {editor.draft.isOn.value && session.canPaint.value && !session.trial.value && (
        <DraftPill editor={editor} />
      )}
      {editor.chat.isAiming.value && (
        <p class="pill">
          <MapPin /> Click or tap where everyone should look.
          <button type="button" onClick={() => (editor.chat.isAiming.value = false)}>
            Cancel
          </button>
        </p>
      )}
      {labelling.aim.value && (
        <p class="pill">
          <Tag /> Click or tap where the label goes.
          <span class="note optional">Or use the arrow keys and X.</span>
          <button type="button" onClick={() => (labelling.aim.value = undefined)}>
            Cancel
          </button>
        </p>
      )}
      {tasks.current.value && (
        <p class="pill">
          <LoaderCircle class="spinner" /> {tasks.current.value}…
        </p>
      )}
      {session.toasts.shown.value.map((toast) => (
        <ToastPill key={toast.topic} session={session} toast={toast} />
      ))}
    </div>
  );
}

function ToastPill({ session, toast }: { session: Session; toast: Toast }) {
  const { who, text, note, gesture, undo, isHint } = toast;
  return (
    <p class={who || isHint ? "pill" : "pill warning"}>
      <span>
        {who && <bdi style={{ color: asText(who.color) }}>{who.name}</bdi>} {text}
        {note && <small>{note}</small>}
      </span>
      {undo && session.canPaint.value && (
        <button
          type="button"
          onClick={() => {
            session.toasts.dismiss(toast);
            undo();
          }}
        >
          Undo
        </button>
      )}
      {gesture !== undefined && session.canEdit.value && (
        <RevertButton
          session={session}
          gesture={gesture}
          label="Undo"
          onRevert={() => session.toasts.dismiss(toast)}
        />
      )}
    </p>
  );
}

function StatusNotices({ session }: { session: Session }) {
  const status = session.status.value;
  const world = session.world.value;
  const panelExplains = world?.game === "match" || world?.frozen || session.trial.value;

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
        {session.isSaving.value &&
          !session.outbox.isFull.value &&
          " Your changes will be sent then."}
        {!status.refusal?.retry_after && (
          <button type="button" onClick={() => session.reconnect()}>
            Try now
          </button>
        )}
      </p>
    );
  }
  return (
    <>
      {world?.not_saved && (
        <p class="pill alarm">
          <CloudOff />
          <span>
            <b>Changes are not being saved.</b> {world.not_saved}
          </span>
        </p>
      )}
      {session.rewind.inPast.value && (
        <p class="pill past">
          <History /> This is the past. Only you see it.
        </p>
      )}
      {session.role.value === "viewer" && !panelExplains && <ViewerNotice session={session} />}
      {world?.busy && <BusyNotice session={session} busy={world.busy} />}
      {world?.outgrown && <OutgrownNotice why={world.outgrown} toasts={session.toasts} />}
      {world?.lagging && !world.paused && (
        <p class="pill warning">
          <Snail /> The server cannot keep this speed, so the world runs slower.
        </p>
      )}
    </>
  );
}
