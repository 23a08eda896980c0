/** How long a key must have rested before it may act on the shared world. */
export const QUIET_MS = 2000;

/** Holds a key back until it has rested, so that no number of quick presses gets through. */
export class QuietPeriod {
  private endsAt = Number.NEGATIVE_INFINITY;

  start(now: number): void {
    this.endsAt = now + QUIET_MS;
  }

  end(): void {
    this.endsAt = Number.NEGATIVE_INFINITY;
  }

  /** Tells whether a press is held back. If so, the wait starts again. */
  holdsBack(now: number): boolean {
    const holds = now < this.endsAt;
    if (holds) this.start(now);
    return holds;
  }
}
