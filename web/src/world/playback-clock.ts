/** As often as the server sends frames. */
const TICK_MS = 33;

/** Tells `tick` how many generations are due, at `speed` a second. Returns a function that stops it. */
export function startPlayback(speed: () => number, tick: (due: number) => void): () => void {
  // It goes by the clock, as timers run late on a busy machine.
  let lastTick = performance.now();
  let due = 0;
  const timer = setInterval(() => {
    const now = performance.now();
    due = (due % 1) + ((now - lastTick) * speed()) / 1000;
    lastTick = now;
    tick(Math.floor(due));
  }, TICK_MS);
  return () => clearInterval(timer);
}
