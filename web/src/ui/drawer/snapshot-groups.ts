import type { Snapshot } from "../../protocol/generated";
import { formatDay } from "../common/format";

export interface SnapshotGroup {
  heading: string;
  snapshots: Snapshot[];
}

const HOUR = 3600;

/** The newest first, by the days of the player's time zone. `now` is in seconds since 1970. */
export function groupSnapshots(oldestFirst: Snapshot[], now: number): SnapshotGroup[] {
  const groups: SnapshotGroup[] = [];
  for (const snapshot of oldestFirst.toReversed()) {
    const heading = headingOf(snapshot.time, now);
    const group = groups.find((group) => group.heading === heading);
    if (group) group.snapshots.push(snapshot);
    else groups.push({ heading, snapshots: [snapshot] });
  }
  return groups;
}

function headingOf(time: number, now: number): string {
  if (now - time < HOUR) return "The last hour";
  const midnight = (daysAgo: number) => {
    const day = new Date(now * 1000);
    return new Date(day.getFullYear(), day.getMonth(), day.getDate() - daysAgo).getTime() / 1000;
  };
  if (time >= midnight(0)) return "Earlier today";
  return time >= midnight(1) ? "Yesterday" : formatDay(time);
}
