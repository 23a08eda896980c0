/** The pace is the middle one of so many samples, so that a single jump does not count. */
const SAMPLES = 3;
/** Frames may arrive in bursts, so a sample takes at least this long. */
const SAMPLE_MS = 150;
const AT_REST: number[] = Array(SAMPLES).fill(0);

interface Seen {
  generation: number;
  time: number;
}

/** How fast generations go by on the screen, which may be slower than the world's speed. */
export class Pace {
  private rates = AT_REST;
  private sampled: Seen;
  /** The time that the last step took. */
  stepMs = 0;

  constructor(private last: Seen) {
    this.sampled = last;
  }

  /** Generations a second. It is negative while the past plays backwards. */
  get rate(): number {
    return this.rates.toSorted((a, b) => a - b)[(SAMPLES - 1) / 2] ?? 0;
  }

  see(seen: Seen): void {
    if (seen.generation === this.last.generation) return;
    this.stepMs = seen.time - this.last.time;
    this.last = seen;
    const elapsed = seen.time - this.sampled.time;
    if (elapsed < SAMPLE_MS) return;
    const rate = ((seen.generation - this.sampled.generation) * 1000) / elapsed;
    this.rates = [rate, ...this.rates].slice(0, SAMPLES);
    this.sampled = seen;
  }

  rest(): void {
    this.rates = AT_REST;
  }
}
