import type { TargetedSubmitEvent } from "preact";
import { useRef } from "preact/hooks";
import { isTouchDevice } from "../../browser/touch";
import { makeAssignment } from "../../class/teacher-api";
import { MAX_DESCRIPTION, MAX_WORLD_NAME, type WorldInfo } from "../../protocol/generated";
import { oneLine } from "../../protocol/text";
import { Dialog } from "../common/dialog";
import { useAction } from "../common/hooks";
import { SubmitBar } from "../common/submit-bar";

export function AssignmentDialog({ world: live, onClose }: { world: WorldInfo; onClose(): void }) {
  // The world as it was, so that somebody else's change does not replace what is being typed.
  const world = useRef(live).current;
  const { busy, failure, run } = useAction();
  const submit = (event: TargetedSubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const [title, task] = ["title", "task"].map((name) => oneLine(String(form.get(name))));
    void run(() => makeAssignment(world.id, { title, task }));
  };
  return (
    <Dialog title="Set as an assignment" kind="sheet" onClose={onClose}>
      <form onSubmit={submit}>
        <p>
          {world.game === "challenge"
            ? "Each pupil gets their own copy of this challenge, without your cells."
            : "Each pupil gets their own copy of this world as it is now."}{" "}
          You get a code for the board, and a page that shows them all.
        </p>
        <label class="field">
          Title
          <input
            name="title"
            defaultValue={world.name}
            maxLength={MAX_WORLD_NAME}
            autocomplete="off"
            autofocus={!isTouchDevice()}
            required
          />
        </label>
        <label class="field">
          Task
          <textarea
            class="prose"
            name="task"
            defaultValue={world.description}
            placeholder="What should your pupils do, or find out?"
            maxLength={MAX_DESCRIPTION}
          />
        </label>
        <SubmitBar label="Start the class" busy={busy} failure={failure} />
      </form>
    </Dialog>
  );
}
