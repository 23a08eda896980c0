import { computed, signal } from "@preact/signals";
import type { Frame, History, Moment, Request } from "../protocol/generated";
import { type Jump, stepsFrom } from "./jumps";
import { startPlayback } from "./playback-clock";

/** How long a request may hold up the next. */
const TIMEOUT_MS = 10_000;
/** Another moment of the generation on show may look the same, and so bring no frame. */
const SAME_GENERATION_TIMEOUT_MS = 150;

/** This player's private view of the past. However fast it moves, one request is out at a time. */
export class Rewind {
  /** Where the player wants to be. Nothing stands for the present. */
  readonly moment = signal<Moment>();
  readonly playing = signal(false);
  /** The generation of the shared world. */
  readonly present = signal(0);
  readonly history = signal<History>();

  /** The generation in the frames, while they show the past. */
  private readonly shown = signal<number>();
  /** From the request to leave the present until the present is on show again. */
  readonly inPast = computed(() => (this.moment.value ?? this.shown.value) !== undefined);

  private asked?: Moment;
  private reached?: Moment;
  private timeout?: ReturnType<typeof setTimeout>;
  private stopPlayback?: () => void;

  /** `speed` is in generations a second. */
  constructor(
    private readonly send: (request: Request) => void,
    private readonly speed: () => number,
  ) {}

  /** The generation at which the player is, or is about to be. */
  get generation(): number {
    return this.moment.value?.generation ?? this.present.value;
  }

  get oldest(): number {
    return this.history.value?.oldest ?? 0;
  }

  get jumps(): Jump[] {
    return this.history.value?.jumps ?? [];
  }

  /** Stops the playback there. With no moment, it returns to the present. */
  goTo(moment?: Moment): void {
    this.play(false);
    this.moveTo(moment);
  }

  step(generations: number): void {
    this.goTo({ generation: Math.max(this.after(generations), this.oldest) });
  }

  play(playing: boolean): void {
    this.stopPlayback?.();
    this.playing.value = playing;
    if (!playing) return;
    this.stopPlayback = startPlayback(this.speed, (due) => {
      if (due >= 1) this.moveTo({ generation: this.after(due) });
      if (!this.moment.value) this.play(false);
    });
  }

  askForHistory(): void {
    this.send({ type: "history" });
  }

  receiveHistory(history: History): void {
    this.history.value = history;
    this.present.value = Math.max(this.present.value, history.newest);
  }

  receiveFrame({ generation, live }: Pick<Frame, "generation" | "live">): void {
    this.present.value = live ?? generation;
    this.shown.value = live === undefined ? undefined : generation;
    if (this.asked && this.asked.generation === this.shown.value) this.arrive();
  }

  /** A new connection shows the present, so the player's moment is asked for again. */
  reconnected(): void {
    this.stopWaiting();
    this.reached = undefined;
    this.goTo(this.moment.value);
  }

  /** The view stays as it was. */
  refused(): void {
    if (!this.asked) return;
    this.stopWaiting();
    this.goTo(this.reached);
  }

  private after(steps: number): number {
    return stepsFrom(this.jumps, this.generation, steps);
  }

  private moveTo(moment: Moment | undefined): void {
    if (moment && (moment.before !== undefined || moment.generation < this.present.value)) {
      this.moment.value = moment;
      this.ask();
    } else {
      if (this.asked ?? this.reached) this.send({ type: "rewind", to: null });
      this.stopWaiting();
      this.moment.value = undefined;
      this.reached = undefined;
    }
  }

  private ask(): void {
    const to = this.moment.value;
    if (!to || this.asked || isSame(to, this.reached)) return;
    this.asked = to;
    const timeout = to.generation === this.shown.value ? SAME_GENERATION_TIMEOUT_MS : TIMEOUT_MS;
    this.timeout = setTimeout(() => this.arrive(), timeout);
    this.send({ type: "rewind", to });
  }

  private arrive(): void {
    this.reached = this.asked;
    this.stopWaiting();
    this.ask();
  }

  private stopWaiting(): void {
    clearTimeout(this.timeout);
    this.asked = undefined;
  }
}

function isSame(a: Moment, b: Moment | undefined): boolean {
  return a.generation === b?.generation && a.before === b.before;
}
