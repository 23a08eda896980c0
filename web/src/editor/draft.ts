import { computed, type ReadonlySignal, signal } from "@preact/signals";
import type { Point, World } from "../protocol/geometry";
import { shiftBetween, shiftedFigure } from "../protocol/origin";
import type { Step } from "../world/step";
import { fitsInRequest } from "./previewer";

/** Figures that wait, so that they can land in one generation. */
export class Draft {
  /** While it is on, what the tools draw comes here. */
  readonly isOn = signal(false);
  readonly steps = signal<Step[]>([]);

  /** In the world as it is now. The steps keep what a resize cuts off, in case that is undone. */
  readonly figures = computed(() =>
    this.steps.value.flatMap(({ figures, origin }) => {
      const by = shiftBetween(origin, this.origin.value);
      return figures.flatMap((figure) => shiftedFigure(figure, by, this.world.value));
    }),
  );

  constructor(
    private readonly origin: ReadonlySignal<Point>,
    private readonly world: ReadonlySignal<World>,
  ) {}

  /** Tells whether there was room. */
  add(step: Step): boolean {
    const steps = [...this.steps.value, step];
    const fits = fitsInRequest(steps.flatMap(({ figures }) => figures));
    if (fits) this.steps.value = steps;
    return fits;
  }

  dropLast(): Step | undefined {
    const last = this.steps.value.at(-1);
    this.steps.value = this.steps.value.slice(0, -1);
    return last;
  }

  /** Empties the draft, and returns what it held. */
  take(): Step[] {
    const steps = this.steps.value;
    this.steps.value = [];
    return steps;
  }
}
