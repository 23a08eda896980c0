import { useSignal } from "@preact/signals";
import { Check, LayoutGrid, Send, Snowflake } from "lucide-preact";
import { groupedCode, teachPath } from "../../class/codes";
import { fetchOwnAssignment } from "../../class/pupil-api";
import type { Editor } from "../../editor/editor";
import type { ApiError } from "../../net/api";
import type { PupilAssignment } from "../../protocol/generated";
import "../../styles/class/panel.css";
import { poll } from "../../browser/poll";
import { effectUntil } from "../../browser/until";
import { formatTime } from "../common/format";
import { useMount } from "../common/hooks";
import { Link } from "../common/link";
import { HandInDialog } from "./hand-in-dialog";

const RETRY_MS = 3000;

/** In a pupil's copy, and in any world that is frozen. */
export function AssignmentPanel({ editor }: { editor: Editor }) {
  const { world, role } = editor.session;
  const isStopped = world.value?.frozen && role.value !== "host";
  return (
    <>
      {world.value?.class && <Assignment editor={editor} />}
      <div class="frozen-cover" role="status" data-frozen={isStopped}>
        {isStopped && (
          <p>
            <Snowflake />{" "}
            <span>
              <b>Frozen.</b>{" "}
              {world.value?.class
                ? "Your teacher has stopped the class. Your work is kept."
                : "The host has stopped this world for now."}
            </span>
          </p>
        )}
      </div>
    </>
  );
}

function Assignment({ editor: { session } }: { editor: Editor }) {
  const work = useSignal<PupilAssignment>();
  const isHandingIn = useSignal(false);
  useMount((unmounted) => {
    const stop = poll(RETRY_MS, async (signal) => {
      work.value = await fetchOwnAssignment(session.worldId, signal).catch((error: ApiError) => {
        // Somebody who was only sent a viewer's link is told nothing about the pupil.
        if (error.code === "forbidden" || error.code === "conflict") return undefined;
        throw error;
      });
      stop();
    });
    unmounted.addEventListener("abort", stop);

    // The name is for this copy alone, so it is not stored as the browser's.
    effectUntil(unmounted, () => {
      const name = work.value?.pupil.name;
      if (!name || !session.isLive.value || session.role.peek() === "host") return;
      if (session.roster.you.peek()?.name !== name) session.send({ type: "rename", name });
    });
  });
  if (!work.value) return null;

  const { assignment, pupil } = work.value;
  const isTeacher = session.role.value === "host";
  // A challenge's own panel shows its brief.
  const showsTask =
    assignment.task && assignment.task !== session.game.challenge.value?.challenge.brief;
  return (
    <section class="game-panel assignment" aria-label="Assignment">
      <div class="assignment-row">
        <div>
          <h2 dir="auto">{pupil.name}</h2>
          {isTeacher ? (
            <p class="note">
              {pupil.handed_in ? `Handed in ${formatTime(pupil.handed_in)}` : "Not handed in"}
              {session.world.value?.frozen && " · Frozen"}
            </p>
          ) : (
            <p class="note">
              Return code <b class="return-code">{groupedCode(pupil.return_code)}</b>
            </p>
          )}
        </div>
        {isTeacher ? (
          <Link href={teachPath(assignment.code)} class="button primary">
            <LayoutGrid /> Class
          </Link>
        ) : (
          <button type="button" class="button" onClick={() => (isHandingIn.value = true)}>
            {pupil.handed_in ? <Check class="done" /> : <Send />}{" "}
            {pupil.handed_in ? "Handed in" : "Hand in"}
          </button>
        )}
      </div>
      {showsTask && <p dir="auto">{assignment.task}</p>}
      {isTeacher && pupil.note && <blockquote dir="auto">{pupil.note}</blockquote>}
      {!isTeacher && (
        <p class="note return-advice">
          Write the return code down. With your name, it finds this copy on another computer.
        </p>
      )}
      {isHandingIn.value && (
        <HandInDialog
          worldId={session.worldId}
          work={work.value}
          onHandedIn={(now) => (work.value = now)}
          onClose={() => (isHandingIn.value = false)}
        />
      )}
    </section>
  );
}
