import { effect, signal } from "@preact/signals";
import { QuietPeriod } from "../browser/quiet-period";
import type { Rewind } from "../world/rewind";

/**
 * N and Space move through the past, and in the present they act for everyone. This keeps a press
 * that was meant for the past from reaching the shared world when the past runs out.
 */
export class EndOfPast {
  /** The player has been in the past since they opened the timeline. */
  readonly wasVisited = signal(false);
  private readonly afterPlayback = new QuietPeriod();

  constructor(rewind: Rewind) {
    effect(() => {
      if (rewind.moment.value) this.wasVisited.value = true;
      // A playback that the player stops is over before the moment goes.
      else if (rewind.playing.peek()) this.afterPlayback.start(performance.now());
    });
  }

  timelineClosed(): void {
    this.wasVisited.value = false;
    this.afterPlayback.end();
  }

  /** Tells whether a press of Space came too soon after a playback reached the present. */
  holdsSpaceBack(): boolean {
    return this.afterPlayback.holdsBack(performance.now());
  }
}
