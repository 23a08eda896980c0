import { computed, signal } from "@preact/signals";
import { repeatUntil } from "../browser/until";
import type { Ghost } from "../protocol/generated";
import type { Session } from "../world/session";
import { fetchLookAhead } from "./api";

const FRAME_MS = 40;

/** Plays the coming round for this player alone, as if the other team placed nothing. */
export class LookAhead {
  private readonly showing = signal<AbortController>();
  private readonly frames = signal<Ghost[]>([]);
  readonly generation = signal(0);

  readonly isOn = computed(() => this.showing.value !== undefined);
  /** The last one stays on show. */
  readonly frame = computed(() => this.frames.value[this.generation.value]);

  constructor(private readonly session: Session) {}

  async start(): Promise<void> {
    this.stop();
    const showing = new AbortController();
    this.showing.value = showing;
    try {
      const frames = await fetchLookAhead(this.session.worldId, showing.signal);
      const began = performance.now();
      if (showing.signal.aborted) return;
      this.frames.value = frames;
      repeatUntil(showing.signal, FRAME_MS, () => {
        const due = Math.floor((performance.now() - began) / FRAME_MS);
        this.generation.value = Math.min(due, frames.length - 1);
      });
    } catch (error) {
      if (showing.signal.aborted) return;
      this.stop();
      this.session.toasts.warn((error as Error).message);
    }
  }

  stop(): void {
    this.showing.peek()?.abort();
    this.showing.value = undefined;
    this.frames.value = [];
    this.generation.value = 0;
  }
}
