/** Repeats `task` with a pause in between, while the tab shows. Returns a function that stops it. */
export function poll(intervalMs: number, task: (signal: AbortSignal) => Promise<void>): () => void {
  const stopped = new AbortController();
  let timer: number | undefined;
  const run = async () => {
    let waitMs = intervalMs;
    try {
      if (!document.hidden) await task(stopped.signal);
    } catch (error) {
      // The next round is the retry.
      waitMs = Math.max(intervalMs, (error as { retryAfterMs?: number }).retryAfterMs ?? 0);
    }
    if (!stopped.signal.aborted) timer = window.setTimeout(run, waitMs);
  };
  void run();
  return () => {
    stopped.abort();
    clearTimeout(timer);
  };
}
