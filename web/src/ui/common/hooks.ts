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
