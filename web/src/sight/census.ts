import { signal } from "@preact/signals";
import type { Event, Request } from "../protocol/generated";

export type Count = Omit<Extract<Event, { type: "population" }>, "type">;

export const CENSUS_INTERVAL_MS = 200;
/** Half a minute's worth. */
export const MOST_COUNTS = 150;
/** A question is lost if its connection ends. */
const PATIENCE_MS = 3000;

/** The population of the cells on show, and how it came to that. */
export class Census {
  /** By generation, the latest last. */
  readonly counts = signal<Count[]>([]);
  private askedAt?: number;

  constructor(private readonly send: (request: Request) => void) {}

  /** Does nothing while an answer is due. */
  ask(now: number): void {
    if (this.askedAt !== undefined && now - this.askedAt < PATIENCE_MS) return;
    this.askedAt = now;
    this.send({ type: "population" });
  }

  /** A count of the past ends the graph there, and one of the same generation corrects it. */
  receive(count: Count): void {
    this.askedAt = undefined;
    const earlier = this.counts.value.filter(({ generation }) => generation < count.generation);
    this.counts.value = [...earlier, count].slice(-MOST_COUNTS);
  }

  forget(): void {
    this.counts.value = [];
  }
}
