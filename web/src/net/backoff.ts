const FIRST_MS = 250;
const LONGEST_MS = 8000;
/** A connection that ends sooner than this counts as one more failure. */
const STABLE_MS = 2000;
const LONGEST_RETRY_AFTER = 3600;

/** The wait before a retry. It is random, so that a restarted server is not met by all at once. */
export class Backoff {
  private failures = 0;

  /** `retryAfter` is in seconds, and the rest in milliseconds. */
  delay(uptime: number, retryAfter: number, random = Math.random()): number {
    if (uptime >= STABLE_MS) this.failures = 0;
    const ceiling = Math.min(FIRST_MS * 2 ** this.failures++, LONGEST_MS);
    return (ceiling * (1 + random)) / 2 + Math.min(retryAfter, LONGEST_RETRY_AFTER) * 1000;
  }
}
