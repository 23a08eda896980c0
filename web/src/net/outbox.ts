import { computed, signal } from "@preact/signals";
import { type Intent, MAX_UNSAVED, type Submit } from "../protocol/generated";

/** Numbers submissions and keeps each until it is saved, so that a new connection can resend it. */
export class Outbox {
  /** Oldest first. */
  readonly unsaved = signal<Submit[]>([]);
  readonly lastApplied = signal(0);
  readonly unanswered = computed(() =>
    this.unsaved.value.filter(({ seq }) => seq > this.lastApplied.value),
  );

  private seq = 0;
  private isOpen = false;

  constructor(private readonly send: (submit: Submit) => void) {}

  /** Returns the submission's number, or nothing if too many are still unanswered. */
  add(intent: Intent, gesture?: number): number | undefined {
    if (this.unanswered.value.length >= MAX_UNSAVED) return undefined;
    const submit = { seq: ++this.seq, intent, gesture };
    // What drops out was applied, so only a crash of the server could still lose it.
    this.unsaved.value = [...this.unsaved.value, submit].slice(-MAX_UNSAVED);
    if (this.isOpen) this.send(submit);
    return submit.seq;
  }

  /** A connection was welcomed. The server skips what it already has. */
  open(): void {
    this.isOpen = true;
    for (const submit of this.unsaved.value) this.send(submit);
  }

  /** Holds new submissions back, as they must not overtake those that will be resent. */
  close(): void {
    this.isOpen = false;
  }

  applied(upTo: number): void {
    this.lastApplied.value = Math.max(this.lastApplied.value, upTo);
  }

  saved(upTo: number): void {
    this.unsaved.value = this.unsaved.value.filter(({ seq }) => seq > upTo);
  }

  refused(refused: number): void {
    this.unsaved.value = this.unsaved.value.filter(({ seq }) => seq !== refused);
  }
}
