import { computed, signal } from "@preact/signals";
import { type Intent, MAX_STROKE_POINTS, MAX_UNSAVED, type Submit } from "../protocol/generated";
import { isSamePoint, type Point } from "../protocol/geometry";

/** With this many on their way, the server is not answering, and strokes wait here to be joined. */
export const MOST_IN_FLIGHT = 128;
/** Of all unanswered strokes. Sent in one burst, more would exceed the server's rate of messages. */
export const MOST_POINTS = 400_000;

/** Numbers submissions and keeps each until it is saved, so that a new connection can resend it. */
export class Outbox {
  /** Oldest first. */
  readonly unsaved = signal<Submit[]>([]);
  readonly lastApplied = signal(0);
  readonly unanswered = computed(() =>
    this.unsaved.value.filter(({ seq }) => seq > this.lastApplied.value),
  );

  private readonly points = computed(() =>
    this.unanswered.value.reduce((sum, { intent }) => sum + pointsIn(intent), 0),
  );

  /** No new submission fits until the server answers. */
  readonly isFull = computed(
    () => this.unanswered.value.length >= MAX_UNSAVED || this.points.value >= MOST_POINTS,
  );

  private seq = 0;
  /** Those after it have never left, so they may still change. */
  private lastSent = 0;
  private isOpen = false;

  constructor(private readonly send: (submit: Submit) => void) {}

  /** Returns the number of the submission that holds the intent, or nothing if there is no room. */
  add(intent: Intent, gesture?: number, origin?: Point): number | undefined {
    const submit = { seq: this.seq + 1, intent, gesture, origin };
    const last = this.unsaved.value.at(-1);
    const mayGrow = last && last.seq > this.lastSent && this.points.value < MOST_POINTS;
    const longer = mayGrow && joined(last, submit);
    if (longer) {
      this.unsaved.value = this.unsaved.value.with(-1, longer);
    } else {
      if (this.isFull.value) return undefined;
      this.seq = submit.seq;
      // What drops out was applied, so only a crash of the server could still lose it.
      this.unsaved.value = [...this.unsaved.value, submit].slice(-MAX_UNSAVED);
    }
    this.sendWaiting();
    return this.seq;
  }

  /** A connection was welcomed. The server skips what it already has. */
  open(): void {
    this.isOpen = true;
    this.lastSent = this.seq;
    for (const submit of this.unsaved.value) this.send(submit);
  }

  /** Holds new submissions back, as they must not overtake those that will be resent. */
  close(): void {
    this.isOpen = false;
  }

  applied(upTo: number): void {
    this.lastApplied.value = Math.max(this.lastApplied.value, upTo);
    this.sendWaiting();
  }

  saved(upTo: number): void {
    this.unsaved.value = this.unsaved.value.filter(({ seq }) => seq > upTo);
  }

  refused(refused: number): void {
    this.unsaved.value = this.unsaved.value.filter(({ seq }) => seq !== refused);
    this.sendWaiting();
  }

  private sendWaiting(): void {
    while (this.isOpen) {
      const unanswered = this.unanswered.value;
      const inFlight = unanswered.findIndex(({ seq }) => seq > this.lastSent);
      const next = unanswered[inFlight];
      if (!next || (next.intent.type === "paint" && inFlight >= MOST_IN_FLIGHT)) return;
      this.lastSent = next.seq;
      this.send(next);
    }
  }
}

function pointsIn(intent: Intent): number {
  return intent.type === "paint" ? intent.points.length : 0;
}

/** One submission for both, if `next` goes on where `last` ends, with the same brush. */
function joined(last: Submit, next: Submit): Submit | undefined {
  if (last.intent.type !== "paint" || next.intent.type !== "paint") return undefined;
  const settingsOf = ({ intent, gesture, origin }: Submit) =>
    JSON.stringify([{ ...intent, points: [] }, gesture, origin]);
  const [start, ...rest] = next.intent.points;
  const { points } = last.intent;
  const goesOn = next.gesture !== undefined && start && isSamePoint(start, points.at(-1));
  const fits = points.length + rest.length <= MAX_STROKE_POINTS;
  if (!goesOn || !fits || settingsOf(last) !== settingsOf(next)) return undefined;
  return { ...last, intent: { ...last.intent, points: [...points, ...rest] } };
}
