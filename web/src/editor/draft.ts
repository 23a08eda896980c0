import { computed, signal } from "@preact/signals";
import type { Figure } from "../protocol/generated";
import { fitsInRequest } from "./previewer";

/** Figures that wait, so that they can land in one generation. */
export class Draft {
  /** While it is on, what the tools draw comes here. */
  readonly isOn = signal(false);
  /** The figures of each use of a tool. */
  readonly steps = signal<Figure[][]>([]);
  readonly figures = computed(() => this.steps.value.flat());

  /** Tells whether there was room. */
  add(step: Figure[]): boolean {
    const fits = fitsInRequest([...this.figures.value, ...step]);
    if (fits) this.steps.value = [...this.steps.value, step];
    return fits;
  }

  dropLast(): void {
    this.steps.value = this.steps.value.slice(0, -1);
  }

  /** Empties the draft, and returns what it held. */
  take(): Figure[] {
    const figures = this.figures.value;
    this.steps.value = [];
    return figures;
  }

  discard(): void {
    this.take();
    this.isOn.value = false;
  }
}
