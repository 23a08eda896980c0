import type { Experiment, ExperimentFrame, ExperimentRun, Figure } from "../protocol/generated";
import type { Step } from "../world/step";

/** Of each edit. Going back to one that was dropped only takes the server longer. */
const MOST_CHECKPOINTS = 32;

/** What was drawn in a trial. The first edit holds the cells that the trial began with. */
export interface Edit {
  /** Counted from the trial's start. */
  generation: number;
  step: Step;
  previous?: Edit;
}

/** The latest of `last` and the edits before it that a generation has been through. */
export function editInEffect(last: Edit, generation: number): Edit {
  let edit = last;
  while (edit.previous && edit.generation > generation) edit = edit.previous;
  return edit;
}

/** What draws the first frame of a run into empty space. */
function figuresOf({ pattern, frames }: ExperimentRun): Figure[] {
  const area = frames[0]?.ghost?.area;
  if (!pattern || !area) return [];
  return [{ type: "paste", pattern, at: [area.x, area.y], flip: false, turns: 0, replace: false }];
}

/**
 * Has the server work out the generations of a trial. The server keeps nothing, so each request
 * starts from the nearest cells that an earlier answer gave.
 */
export class TrialRunner {
  private readonly checkpoints = new WeakMap<Edit, Map<number, Figure[]>>();

  /** `from` is the world's generation at the trial's start. `place` follows the world's resizes. */
  constructor(
    private readonly ask: (experiment: Experiment) => Promise<ExperimentRun>,
    readonly from: number,
    private readonly place: (step: Step) => Figure[],
  ) {}

  /** At least one, and at most `count`, as if nothing were drawn after `edit`. */
  async frames(edit: Edit, generation: number, count: number): Promise<ExperimentFrame[]> {
    return (await this.run(edit, generation, count)).frames;
  }

  /** What draws a generation into empty space. */
  async cells(edit: Edit, generation: number): Promise<Figure[]> {
    const known = this.checkpoints.get(edit)?.get(generation);
    return known ?? figuresOf(await this.run(edit, generation, 1));
  }

  private async run(edit: Edit, generation: number, frames: number): Promise<ExperimentRun> {
    const known = this.checkpoints.get(edit) ?? new Map<number, Figure[]>();
    const start = Math.max(edit.generation, ...[...known.keys()].filter((at) => at <= generation));
    const figures = known.get(start) ?? (await this.drawnBy(edit));
    const from = this.from + start;
    const run = await this.ask({ figures, from, generations: generation - start, frames });
    known.set(generation, figuresOf(run));
    // The first stays, as the server may have let go of a large pattern that the edit pasted.
    const [, oldest] = known.keys();
    if (known.size > MOST_CHECKPOINTS && oldest !== undefined) known.delete(oldest);
    this.checkpoints.set(edit, known);
    return run;
  }

  private async drawnBy({ previous, generation, step }: Edit): Promise<Figure[]> {
    return [...(previous ? await this.cells(previous, generation) : []), ...this.place(step)];
  }
}
