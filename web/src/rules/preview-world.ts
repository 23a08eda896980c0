import { computed, signal } from "@preact/signals";
import type { ApiError } from "../net/api";
import { TRIAL_HEIGHT, TRIAL_WIDTH, type Trial, type TrialRun } from "../protocol/generated";
import { contains, type Point } from "../protocol/geometry";

type Rules = Pick<Trial, "rules" | "renamings">;
export type Start = Pick<Trial, "cells" | "around">;

export const SIZE = { width: TRIAL_WIDTH, height: TRIAL_HEIGHT };
const CELLS = TRIAL_WIDTH * TRIAL_HEIGHT;

/** A frame has one hexadecimal digit for a cell, or two under rules of more than 16 species. */
export function emptyFrame(speciesCount: number): string {
  return "0".repeat(speciesCount > 16 ? 2 * CELLS : CELLS);
}

/** The next batch is fetched while this many frames are left, so that play never stalls. */
const RESERVE = 8;
const RETRY_MS = 2000;
const BRUSH = [0, 1].flatMap((x) => [0, 1].map((y): Point => [x, y]));

/** A small world that plays draft rules, from batches of frames that the server works out. */
export class PreviewWorld {
  /** The frame on show, and those that follow it. */
  private readonly frames = signal<string[]>([]);
  readonly frame = computed(() => this.frames.value[0]);
  readonly generation = signal(0);
  readonly failure = signal("");

  private rules?: Rules;
  /** Where to begin, until the server has sent that frame. */
  private start?: Start;
  private request?: AbortController;
  private restUntil = 0;

  constructor(private readonly run: (trial: Trial, signal: AbortSignal) => Promise<TrialRun>) {}

  restart(rules: Rules, start: Start): void {
    this.stop();
    this.rules = rules;
    this.start = start;
    void this.fetch();
  }

  /** Shows the next generation if it is here, and sees to it that more will be. */
  advance(): void {
    if (!this.start && this.frames.value.length > 1) {
      this.frames.value = this.frames.value.slice(1);
      this.generation.value++;
    }
    const isShort = this.start || this.frames.value.length <= RESERVE;
    if (isShort && performance.now() >= this.restUntil) void this.fetch();
  }

  /** Paints in the frame on show, which makes those after it void. */
  paint([x, y]: Point, species: number): void {
    if (!this.frame.value) return;
    const digits = this.frame.value.length > CELLS ? 2 : 1;
    const cells: string[] = this.frame.value.match(digits === 2 ? /../g : /./g) ?? [];
    const painted = species.toString(16).padStart(digits, "0");
    // The frame is still that of earlier rules, which had fewer species.
    if (painted.length > digits) return;
    this.stop();
    this.start = undefined;
    for (const [across, down] of BRUSH) {
      const at: Point = [x + across, y + down];
      if (contains(SIZE, at)) cells[at[1] * TRIAL_WIDTH + at[0]] = painted;
    }
    this.frames.value = [cells.join("")];
  }

  stop(): void {
    this.request?.abort();
    this.request = undefined;
  }

  private async fetch(): Promise<void> {
    if (this.request || !this.rules) return;
    const request = new AbortController();
    this.request = request;
    const known = this.frames.peek();
    const generation = this.generation.peek() + known.length - 1;
    const from = this.start ?? { cells: known.at(-1), generation };
    try {
      const { frames } = await this.run({ ...this.rules, ...from }, request.signal);
      if (request.signal.aborted) return;
      this.frames.value = this.start ? frames : [...this.frames.value, ...frames.slice(1)];
      if (this.start) this.generation.value = 0;
      this.start = undefined;
      this.failure.value = "";
    } catch (error) {
      if (request.signal.aborted) return;
      const { message, retryAfterMs = 0 } = error as ApiError;
      this.failure.value = message;
      this.restUntil = performance.now() + Math.max(RETRY_MS, retryAfterMs);
    }
    this.request = undefined;
  }
}
