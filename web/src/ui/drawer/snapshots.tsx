import { useSignal } from "@preact/signals";
import { History } from "lucide-preact";
import { fetchSnapshots } from "../../net/hosting";
import type { Snapshot } from "../../protocol/generated";
import { Failure } from "../common/failure";
import { formatClock } from "../common/format";
import { usePoll } from "../common/hooks";
import { Message } from "../common/message";
import type { PanelProps } from "../common/props";
import { SnapshotSummary } from "../common/snapshot-summary";
import { groupSnapshots, type SnapshotGroup } from "./snapshot-groups";

/** No event tells of a new one. */
const REFRESH_MS = 5000;

/** What the server has kept of the world by itself. For hosts. */
export function Snapshots(props: PanelProps) {
  const snapshots = useSignal<Snapshot[]>();
  const failure = useSignal<string>();
  usePoll(REFRESH_MS, async (signal) => {
    try {
      snapshots.value = await fetchSnapshots(props.world.id, signal);
      failure.value = undefined;
    } catch (error) {
      failure.value = (error as Error).message;
      throw error;
    }
  });

  return (
    <>
      <Failure text={failure.value} />
      {snapshots.value?.length === 0 ? (
        <Message
          icon={History}
          title="No snapshots yet"
          text="The server takes them by itself as the world changes. Only hosts see them."
        />
      ) : (
        <p class="note">
          The server takes these by itself, for hosts. Restoring one brings back the cells, rules,
          size, name and speed for everyone, and can be undone.
        </p>
      )}
      {groupSnapshots(snapshots.value ?? [], Date.now() / 1000).map((group, index) => (
        <Group key={group.heading} {...props} group={group} startsOpen={index === 0} />
      ))}
    </>
  );
}

type GroupProps = PanelProps & { group: SnapshotGroup; startsOpen: boolean };

function Group({ editor, world, group, startsOpen }: GroupProps) {
  const isOpen = useSignal(startsOpen);
  const restore = ({ id }: Snapshot) => {
    editor.session.submit({ type: "restore_snapshot", snapshot: id });
    editor.closeDrawer();
  };
  return (
    <details
      class="snapshot-group"
      open={isOpen.value}
      onToggle={({ currentTarget }) => (isOpen.value = currentTarget.open)}
    >
      <summary>
        {group.heading} <span class="note">{group.snapshots.length}</span>
      </summary>
      <ul aria-label={group.heading}>
        {isOpen.value &&
          group.snapshots.map((snapshot) => (
            <li key={snapshot.id}>
              <SnapshotSummary
                worldId={world.id}
                snapshot={snapshot}
                when={formatClock(snapshot.time)}
              >
                <button
                  type="button"
                  class="button"
                  disabled={!editor.session.canEdit.value}
                  onClick={() => restore(snapshot)}
                >
                  Restore
                </button>
              </SnapshotSummary>
            </li>
          ))}
      </ul>
    </details>
  );
}
