/** Repeats `task` with a rest in between, while the tab shows. Returns a function that stops it. */
export function poll(restMs: number, task: (signal: AbortSignal) => Promise<void>): () => void {
  const stopped = new AbortController();
  let timer: number | undefined;
  const run = async () => {
    // The next round is the retry.
    if (!document.hidden) await task(stopped.signal).catch(() => {});
    if (!stopped.signal.aborted) timer = window.setTimeout(run, restMs);
  };
  void run();
  return () => {
    stopped.abort();
    clearTimeout(timer);
  };
}
