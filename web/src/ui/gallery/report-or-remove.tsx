import { useSignal } from "@preact/signals";
import { Flag, Trash } from "lucide-preact";
import type { TargetedSubmitEvent } from "preact";
import { navigate } from "../../browser/route";
import { removeCreation, reportCreation } from "../../gallery/api";
import { keyOfCreation } from "../../gallery/own-creations";
import { adminKey } from "../../net/admin-key";
import { type Creation, MAX_REPORT_REASON } from "../../protocol/generated";
import { oneLine } from "../../protocol/text";
import { Confirm } from "../common/confirm";
import { Dialog } from "../common/dialog";
import { Failure } from "../common/failure";
import { useAction } from "../common/hooks";

/** A publisher withdraws, the admin removes, and anybody else reports. */
export function ReportOrRemove({ creation }: { creation: Creation }) {
  const isAsking = useSignal(false);
  const { failure, run } = useAction();
  const isOwn = keyOfCreation(creation.id) !== undefined;
  const verb = isOwn ? "Withdraw" : adminKey() ? "Remove" : "Report";
  const onClose = () => (isAsking.value = false);
  const remove = async () => {
    await removeCreation(creation.id);
    navigate(isOwn ? "/gallery?show=yours" : "/gallery");
  };
  return (
    <>
      <button type="button" class="button quiet" onClick={() => (isAsking.value = true)}>
        {verb === "Report" ? <Flag /> : <Trash />} {verb}
      </button>
      <Failure text={failure} />
      {isAsking.value &&
        (verb === "Report" ? (
          <ReportDialog id={creation.id} onClose={onClose} />
        ) : (
          <ConfirmRemoval {...{ creation, verb, onClose }} onConfirm={() => run(remove)} />
        ))}
    </>
  );
}

interface RemovalProps {
  creation: Creation;
  verb: "Withdraw" | "Remove";
  onConfirm(): void;
  onClose(): void;
}

export function ConfirmRemoval({ creation, verb, ...handlers }: RemovalProps) {
  return (
    <Confirm
      title={`${verb} this creation?`}
      text={`“${creation.title}” and its likes leave the gallery for good. Remixes of it stay, and so do the copies that people are playing.`}
      action={`${verb} it`}
      {...handlers}
    />
  );
}

function ReportDialog({ id, onClose }: { id: string; onClose(): void }) {
  const isSent = useSignal(false);
  const { busy, failure, run } = useAction();
  const send = async (event: TargetedSubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    const reason = oneLine(String(new FormData(event.currentTarget).get("reason")));
    isSent.value = await run(() => reportCreation(id, reason));
  };
  return (
    <Dialog title="Report this creation" kind="sheet" onClose={onClose}>
      {isSent.value ? (
        <>
          <p role="status">Thank you. This server's admin will see your report.</p>
          <button type="button" class="button primary" onClick={onClose}>
            Done
          </button>
        </>
      ) : (
        <form onSubmit={send}>
          <label class="field">
            What is wrong with it?
            <textarea
              class="prose"
              name="reason"
              maxLength={MAX_REPORT_REASON}
              required
              autofocus
            />
          </label>
          <p class="note">Only this server's admin reads this, and is not shown who sent it.</p>
          <Failure text={failure} />
          <button type="submit" class="button primary" disabled={busy}>
            Send the report
          </button>
        </form>
      )}
    </Dialog>
  );
}
