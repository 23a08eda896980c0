/** The pace is the middle one of so many steps, so that a single jump does not count. */
const STEPS = 5;
const AT_REST: number[] = Array(STEPS).fill(0);

/** How fast generations go by on the screen, which may be slower than the world's speed. */
export class Pace {
  private rates = AT_REST;
  /** The time that the last step took. */
  stepMs = 0;

  constructor(
    private generation: number,
    private time: number,
  ) {}

  /** Generations a second. It is negative while the past plays backwards. */
  get rate(): number {
    return this.rates.toSorted((a, b) => a - b)[(STEPS - 1) / 2] ?? 0;
  }

  see(generation: number, time: number): void {
    if (generation === this.generation) return;
    this.stepMs = Math.max(time - this.time, 1);
    const rate = ((generation - this.generation) * 1000) / this.stepMs;
    this.rates = [rate, ...this.rates].slice(0, STEPS);
    [this.generation, this.time] = [generation, time];
  }

  rest(): void {
    this.rates = AT_REST;
  }
}
