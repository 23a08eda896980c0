import type { TargetedSubmitEvent } from "preact";
import { isTouchDevice } from "../../browser/touch";
import { groupedCode } from "../../class/codes";
import { handIn } from "../../class/pupil-api";
import { MAX_NOTE, type PupilAssignment } from "../../protocol/generated";
import { oneLine } from "../../protocol/text";
import { Dialog } from "../common/dialog";
import { formatTime } from "../common/format";
import { useAction } from "../common/hooks";
import { SubmitBar } from "../common/submit-bar";

interface Props {
  worldId: string;
  work: PupilAssignment;
  onHandedIn(work: PupilAssignment): void;
  onClose(): void;
}

export function HandInDialog({ worldId, work: { assignment, pupil }, onHandedIn, onClose }: Props) {
  const { busy, failure, run } = useAction();
  const submit = async (event: TargetedSubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    const note = oneLine(String(new FormData(event.currentTarget).get("note")));
    const dialog = event.currentTarget.closest("dialog");
    // Closing it in this way gives the focus back to the button that opened it.
    if (await run(async () => onHandedIn(await handIn(worldId, note)))) dialog?.close();
  };
  return (
    <Dialog title="Hand in" kind="sheet" onClose={onClose}>
      <form onSubmit={submit}>
        {assignment.task && <p dir="auto">{assignment.task}</p>}
        <label class="field">
          Note for your teacher
          <textarea
            class="prose"
            name="note"
            defaultValue={pupil.note}
            placeholder="What did you make, or find out?"
            maxLength={MAX_NOTE}
            autofocus={!isTouchDevice()}
          />
        </label>
        <p class="note">
          {pupil.handed_in && `You handed in on ${formatTime(pupil.handed_in)}. `}
          You can go on working, and hand in again. On another computer you need your name and your
          return code, {groupedCode(pupil.return_code)}.
        </p>
        <SubmitBar
          label={pupil.handed_in ? "Hand in again" : "Hand in"}
          busy={busy}
          failure={failure}
        />
      </form>
    </Dialog>
  );
}
