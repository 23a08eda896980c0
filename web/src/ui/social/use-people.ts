import { type ReadonlySignal, useSignal, useSignalEffect } from "@preact/signals";
import { poll } from "../../browser/poll";
import type { ApiError } from "../../net/api";
import { fetchPeople, postIntent, renewKey } from "../../net/hosting";
import type { Measure, Person, SnapshotId } from "../../protocol/generated";
import type { Fix } from "../../social/loopholes";
import { useAction, useMount } from "../common/hooks";

/** Edits change the list too, and no event tells of those. */
const REFRESH_MS = 3000;
/** A crowd that comes and goes causes one request in this time. */
const GATHER_MS = 250;

/** A world's people, kept fresh, and the way to moderate them. */
export function usePeople(worldId: string, roster?: ReadonlySignal<unknown>) {
  const people = useSignal<Person[]>();
  const unavailable = useSignal<string>();
  const { failure, run } = useAction();
  const restarts = useSignal(0);

  useSignalEffect(() => {
    restarts.value;
    return poll(REFRESH_MS, async (signal) => {
      try {
        people.value = await fetchPeople(worldId, signal);
        unavailable.value = undefined;
      } catch (error) {
        if (!signal.aborted) unavailable.value = (error as Error).message;
        throw error;
      }
    });
  });

  useMount((unmounted) => {
    let timer: number | undefined;
    const restart = () => {
      timer = undefined;
      restarts.value++;
    };
    const unsubscribe = roster?.subscribe(() => {
      timer ??= window.setTimeout(restart, GATHER_MS);
    });
    unmounted.addEventListener("abort", () => {
      unsubscribe?.();
      clearTimeout(timer);
    });
  });

  const moderate = async ({ id }: Person, measure: Measure) => {
    let isTooOld = false;
    const isDone = await run(() =>
      postIntent(worldId, { type: "moderate", person: id, measure }).catch((error: ApiError) => {
        isTooOld = error.code === "too_old";
        if (!isTooOld) throw error;
      }),
    );
    restarts.value++;
    return isTooOld ? "too_old" : isDone ? "done" : "failed";
  };
  const fix = (fix: Fix) =>
    run(() =>
      "renew" in fix
        ? renewKey(worldId, fix.renew)
        : postIntent(worldId, { type: "configure", ...fix }),
    );
  const restore = (snapshot: SnapshotId) =>
    run(() => postIntent(worldId, { type: "restore_snapshot", snapshot }));
  return { people: people.value, failure: failure || unavailable.value, moderate, fix, restore };
}
