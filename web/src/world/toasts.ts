import { signal } from "@preact/signals";

export interface Toast {
  /** A toast replaces an earlier one on the same topic. */
  topic: string;
  text: string;
  /** Who did it. */
  who?: { name: string; color?: string };
}

const SHOWN_MS = 4000;
const MOST_SHOWN = 3;

/** Short messages that go away by themselves. */
export class Toasts {
  readonly shown = signal<Toast[]>([]);

  show(toast: Toast): void {
    const others = this.shown.value.filter(({ topic }) => topic !== toast.topic);
    this.shown.value = [...others, toast].slice(-MOST_SHOWN);
    setTimeout(() => {
      this.shown.value = this.shown.value.filter((shown) => shown !== toast);
    }, SHOWN_MS);
  }
}
