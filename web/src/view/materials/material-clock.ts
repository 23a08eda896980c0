/** How long a birth glows and a trail lasts. */
const FADE_MS = 1500;
/** A stall counts for no more than this, so that nothing jumps. */
const LONGEST_FRAME_MS = 120;
/** A byte holds how far a cell has faded. */
const FADE_STEPS = 255;
/** The shaders' time starts again after this, as it would get too coarse for their numbers. */
const PERIOD_MS = 3_600_000;

/** What is on show when a frame is drawn. */
export interface Shown {
  /** Changes with the cells. */
  revision: number;
  generation: number;
  /** Changes whenever the cells do not follow from those before. */
  jumps: number;
  /** The world runs, or its past is being played. */
  isMoving: boolean;
}

export interface Tick {
  /** The seconds for which water has rippled and fire has flickered. */
  time: number;
  /** The share of their life that glows and trails have lost since the last frame. */
  fade: number;
  /** The last frame's glows and trails go on. */
  continues: boolean;
  /** A cell that is gone has died, rather than been erased. */
  advanced: boolean;
}

/** The time of the materials. It stands still with the world, once the last trail has faded. */
export class MaterialClock {
  private last?: Shown & { now: number };
  private movedMs = 0;
  /** With the fraction that was too small for the last frame. */
  private dueSteps = 0;
  private stepsLeft = 0;

  get isFading(): boolean {
    return this.stepsLeft > 0;
  }

  tick(shown: Shown, now: number): Tick {
    const { last } = this;
    this.last = { ...shown, now };
    const elapsed = Math.min(now - (last?.now ?? now), LONGEST_FRAME_MS);
    if (shown.isMoving) this.movedMs = (this.movedMs + elapsed) % PERIOD_MS;
    this.dueSteps = (this.dueSteps % 1) + (elapsed / FADE_MS) * FADE_STEPS;
    const steps = Math.floor(this.dueSteps);

    const continues = shown.jumps === last?.jumps;
    if (!continues) this.stepsLeft = 0;
    else if (shown.revision !== last.revision) this.stepsLeft = FADE_STEPS;
    else this.stepsLeft = Math.max(this.stepsLeft - steps, 0);
    const advanced = shown.generation !== last?.generation;
    return { time: this.movedMs / 1000, fade: steps / FADE_STEPS, continues, advanced };
  }

  /** Some frames were drawn without materials, so the next one starts afresh. */
  interrupt(): void {
    this.last = undefined;
    this.stepsLeft = 0;
  }
}
