import { signal } from "@preact/signals";
import type { Viewport } from "../view/viewport";
import type { Session } from "../world/session";

/** This player's ways of seeing more than the screen shows. */
export class Sight {
  readonly overviewIsOpen = signal(false);

  constructor(
    readonly session: Session,
    readonly viewport: Viewport,
  ) {}

  /** Ends the innermost thing that is going on, and tells whether there was one. */
  backOut(): boolean {
    if (!this.overviewIsOpen.value) return false;
    this.overviewIsOpen.value = false;
    return true;
  }
}
