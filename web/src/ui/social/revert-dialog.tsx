import { fetchSnapshots } from "../../net/hosting";
import type { Person, SnapshotId } from "../../protocol/generated";
import { Dialog } from "../common/dialog";
import { Failure } from "../common/failure";
import { formatTime } from "../common/format";
import { useLoaded } from "../common/hooks";
import { SnapshotSummary } from "../common/snapshot-summary";

interface Props {
  worldId: string;
  person: Person;
  /** Given unless that has just been tried. */
  onRevert?(): void;
  onRestore(snapshot: SnapshotId): void;
  onClose(): void;
}

/** For somebody whose changes a revert cannot all reach: offers the snapshot from before them. */
export function RevertDialog({ worldId, person, onRevert, onRestore, onClose }: Props) {
  const { loaded: snapshots, error } = useLoaded((signal) => fetchSnapshots(worldId, signal));
  const snapshot = snapshots?.find(({ id }) => id === person.snapshot);
  const choosing = (action: () => void) => () => {
    onClose();
    action();
  };
  return (
    <Dialog title="A revert cannot reach it all" kind="sheet" onClose={onClose}>
      <p>
        Some of what <bdi class="author">{person.name}</bdi> did can no longer be reverted.
      </p>
      <Failure text={error?.message} />
      {snapshot && (
        <>
          <SnapshotSummary worldId={worldId} snapshot={snapshot} when={formatTime(snapshot.time)} />
          <p class="note">
            This is the last snapshot from before their first change. Restoring it also takes away
            what everyone else has done since. You can undo that.
          </p>
          <button
            type="button"
            class="button primary"
            onClick={choosing(() => onRestore(snapshot.id))}
          >
            Restore this snapshot
          </button>
        </>
      )}
      {snapshots && !snapshot && (
        <p class="note">
          No snapshot from before them is left. The later ones are in the menu, under Saves.
        </p>
      )}
      {onRevert && (
        <button type="button" class="button" onClick={choosing(onRevert)}>
          Revert only what can be reached
        </button>
      )}
    </Dialog>
  );
}
