import { batch } from "@preact/signals";
import type { Figure, Intent } from "../protocol/generated";
import type { Session } from "../world/session";
import type { Draft } from "./draft";
import { fitsInRequest } from "./previewer";

/** Sends finished figures into the draft if that is on, and otherwise into the world. */
export class Drawing {
  onSubmit?: (intent: Intent) => void;

  constructor(
    private readonly session: Session,
    private readonly draft: Draft,
  ) {}

  draw(figures: Figure[]): void {
    if (!this.draft.isOn.value) this.submit(figures);
    else if (figures.length > 0 && !this.draft.add(figures)) {
      this.session.toasts.warn("The draft has no room for that. Land it first.");
    }
  }

  landDraft(): void {
    batch(() => this.submit(this.draft.take()));
  }

  private submit(figures: Figure[]): void {
    if (figures.length === 0) return;
    const intent: Intent = { type: "draw", figures };
    if (!fitsInRequest(figures)) this.session.toasts.warn("That is too much to draw at once.");
    else if (this.session.submit(intent)) this.onSubmit?.(intent);
  }
}
