import type { Event, NoticeKind } from "../../protocol/generated";

const SWEEPING: NoticeKind[] = ["cleared", "replaced", "restored", "undone", "redone", "jumped"];
/** More than a second's worth of generations in one frame is a jump, and so is more than this. */
const LONGEST_SLOW_STEP = 8;

/** Counts the times that the cells on show did not grow out of those before. Trails end there. */
export class Jumps {
  count = 0;
  private generation = 0;
  private speed = 0;
  private rewrites?: number;
  /** The settings tell of an undo before its frame comes. */
  private isRewritten = false;

  receive(event: Event): void {
    if (event.type === "world") {
      this.isRewritten ||= event.rewrites !== (this.rewrites ?? event.rewrites);
      this.rewrites = event.rewrites;
      this.speed = event.speed;
    } else if (event.type === "notice") {
      if (SWEEPING.includes(event.kind)) this.count++;
    } else if (event.type === "frame") {
      const step = event.generation - this.generation;
      const isFar = step < 0 || step > Math.max(this.speed, LONGEST_SLOW_STEP);
      if (event.reset) this.isRewritten = true;
      if (event.more) return;
      if (isFar || this.isRewritten) this.count++;
      this.generation = event.generation;
      this.isRewritten = false;
    }
  }
}
