import type { ComponentChildren } from "preact";
import type { Snapshot } from "../../protocol/generated";
import "../../styles/snapshots.css";
import { formatSize } from "./format";
import { Thumbnail } from "./thumbnail";

interface Props {
  worldId: string;
  snapshot: Snapshot;
  /** Its time, in as much detail as the reader needs here. */
  when: string;
  children?: ComponentChildren;
}

export function SnapshotSummary({ worldId, snapshot, when, children }: Props) {
  const { id, time, about, name } = snapshot;
  return (
    <div class="snapshot">
      <Thumbnail key={id} worldId={worldId} kept={`/snapshots/${id}`} />
      <div>
        <time dateTime={new Date(time * 1000).toISOString()}>{when}</time>
        <p>
          <bdi>{about}</bdi>
        </p>
        <p class="note">
          {formatSize(snapshot, snapshot.endless)} · <bdi>{name}</bdi>
        </p>
      </div>
      {children}
    </div>
  );
}
