import type { History, Mark, Moment } from "../protocol/generated";
import { clamp } from "../protocol/geometry";
import { type Jump, stepAt, stepsFrom } from "./jumps";

/** While there are few edits, each is as wide as all the generations divided by this. */
const EDIT_SHARE = 60;

/**
 * Lays a stretch of history along a line of whole-numbered places, with the present at its end.
 * Edits take up room as generations do, so those made in a paused world lie side by side.
 * A jump is as wide as one generation, however far it went.
 */
export class Track {
  /** Each with the place of the moment just before it. */
  readonly marks: (Mark & { place: number })[];
  readonly length: number;
  private readonly start: number;
  private readonly editWidth: number;
  private readonly jumps: Jump[];

  /** Covers the generations from `since` on, as far as history has them. */
  constructor({ oldest, newest, marks, jumps = [] }: History, since: number) {
    this.jumps = jumps;
    this.start = clamp(since, oldest, newest);
    const generations = stepAt(jumps, newest) - stepAt(jumps, this.start);
    const within = marks.filter(({ generation }) => generation >= this.start);
    const share = Math.max(EDIT_SHARE, 2 * within.length);
    this.editWidth = Math.max(Math.floor(generations / share), 1);
    this.marks = within.map((mark, edits) => ({
      ...mark,
      place: this.place(mark.generation, edits),
    }));
    this.length = this.place(newest, within.length);
  }

  /** No moment stands for the present. */
  placeOf(moment: Moment | undefined): number {
    if (!moment) return this.length;
    const edits = this.marks.filter((mark) => compare(justBefore(mark), moment) < 0).length;
    return clamp(this.place(moment.generation, edits), 0, this.length);
  }

  momentAt(place: number): Moment | undefined {
    if (place >= this.length) return undefined;
    const mark = this.marks.findLast((mark) => mark.place <= place);
    if (!mark) return { generation: stepsFrom(this.jumps, this.start, place) };
    const beyond = place - mark.place - this.editWidth;
    if (beyond < 0) return justBefore(mark);
    return { generation: stepsFrom(this.jumps, mark.generation, beyond) };
  }

  private place(generation: number, editsBefore: number): number {
    const steps = stepAt(this.jumps, generation) - stepAt(this.jumps, this.start);
    return steps + editsBefore * this.editWidth;
  }
}

export function justBefore({ generation, gesture }: Mark): Moment {
  return { generation, before: gesture };
}

/** The nearest stops at an edit on either side of a moment, or of the present. */
export function editsAround(marks: Mark[], moment: Moment | undefined) {
  const stops = marks.map(justBefore);
  return {
    previous: stops.findLast((stop) => !moment || compare(stop, moment) < 0),
    next: stops.find((stop) => moment && compare(stop, moment) > 0),
  };
}

/** Negative if `a` comes first. */
function compare(a: Moment, b: Moment): number {
  const last = Number.MAX_SAFE_INTEGER;
  return a.generation - b.generation || (a.before ?? last) - (b.before ?? last);
}
