import { useSignalEffect } from "@preact/signals";
import { poll } from "../../browser/poll";
import type { Session } from "../../world/session";

const REFRESH_MS = 1000;
/** After the player's own change, and so once a stroke has come to rest. */
const REFRESH_SOON_MS = 120;

/** Keeps `rewind.history` up to date while the component is mounted. */
export function useFreshHistory({ rewind, outbox }: Session): void {
  useSignalEffect(() => poll(REFRESH_MS, async () => rewind.askForHistory()));
  useSignalEffect(() => {
    if (outbox.lastApplied.value === 0) return;
    const timer = setTimeout(() => rewind.askForHistory(), REFRESH_SOON_MS);
    return () => clearTimeout(timer);
  });
}
