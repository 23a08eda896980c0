import { signal } from "@preact/signals";
import type { Event, Request, WorldInfo } from "../protocol/generated";

export type PopulationSample = Omit<Extract<Event, { type: "population" }>, "type">;

export const POPULATION_INTERVAL_MS = 200;
/** Half a minute's worth. */
export const MOST_SAMPLES = 150;
/** A question is lost if its connection ends. */
const TIMEOUT_MS = 3000;

/** The population of the cells on show, and how it came to that. */
export class PopulationHistory {
  /** By generation, the latest last. */
  readonly counts = signal<PopulationSample[]>([]);
  private askedAt?: number;
  private rewrites?: number;

  constructor(private readonly send: (request: Request) => void) {}

  /** Does nothing while an answer is due. */
  ask(now: number): void {
    if (this.askedAt !== undefined && now - this.askedAt < TIMEOUT_MS) return;
    this.askedAt = now;
    this.send({ type: "population" });
  }

  /** A count of the past ends the graph there, and one of the same generation corrects it. */
  receive(event: Event): void {
    // Earlier counts go by the numbers of other species.
    if (event.type === "palette") this.forget();
    if (event.type === "world") this.followRewrites(event);
    if (event.type !== "population") return;
    this.askedAt = undefined;
    const earlier = this.counts.value.filter(({ generation }) => generation < event.generation);
    this.counts.value = [...earlier, event].slice(-MOST_SAMPLES);
  }

  forget(): void {
    this.counts.value = [];
  }

  /** An undo changes the past, so the counts since then never happened. */
  private followRewrites({ rewrites, rewritten_from }: WorldInfo): void {
    const before = this.rewrites ?? rewrites;
    this.rewrites = rewrites;
    if (rewrites === before) return;
    // Only the latest rewrite says how far back it reached.
    const from = rewrites === before + 1 ? rewritten_from : 0;
    this.counts.value = this.counts.value.filter(({ generation }) => generation < from);
  }
}
