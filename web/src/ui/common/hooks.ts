import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { poll } from "../../browser/poll";

/** Starts something when the component mounts. The signal is aborted when it unmounts. */
export function useMount(start: (unmounted: AbortSignal) => void): void {
  useLayoutEffect(() => {
    const mounted = new AbortController();
    start(mounted.signal);
    return () => mounted.abort();
  }, []);
}

/** Fetches data or code when the component mounts. */
export function useLoaded<T>(load: (unmounted: AbortSignal) => Promise<T>) {
  const state = useSignal<{ loaded?: T; error?: Error }>({});
  useMount(async (unmounted) => {
    state.value = await load(unmounted).then(
      (loaded) => ({ loaded }),
      (error) => ({ error }),
    );
  });
  return state.value;
}

/** Runs what the player asks for, and tells whether that is under way or why it failed. */
export function useAction() {
  const busy = useSignal(false);
  const failure = useSignal("");
  /** Tells whether it worked. */
  const run = async (action: () => Promise<unknown>) => {
    busy.value = true;
    failure.value = "";
    await action().catch((error: Error) => (failure.value = error.message));
    busy.value = false;
    return !failure.value;
  };
  return { busy: busy.value, failure: failure.value, run };
}

/** Polls for as long as the component is mounted. */
export function usePoll(...what: Parameters<typeof poll>): void {
  useLayoutEffect(() => poll(...what), []);
}

/** Names the browser's tab. */
export function useTitle(page?: string): void {
  useLayoutEffect(() => {
    document.title = page ? `${page} · Lifepool` : "Lifepool";
  }, [page]);
}
