import { useLayoutEffect } from "preact/hooks";

/** Starts something when the component mounts. The signal is aborted when it unmounts. */
export function useMount(start: (unmounted: AbortSignal) => void): void {
  useLayoutEffect(() => {
    const mounted = new AbortController();
    start(mounted.signal);
    return () => mounted.abort();
  }, []);
}

export function useTitle(title: string): void {
  useLayoutEffect(() => {
    document.title = title;
  }, [title]);
}
