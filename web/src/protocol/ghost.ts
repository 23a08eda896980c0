import type { Ghost } from "./generated";
import type { Patch } from "./rle";

/** A run holds its length above these bits, and its value in them. */
export const RUN_VALUES = 32;
const WIDE_RUN_VALUES = 512;

/** The dots from `start` up to `end`, row by row. A value is 0 for nothing, or a species plus 1. */
export function* runsOf({
  runs,
  wide,
}: Ghost): Generator<{ start: number; end: number; value: number }> {
  const values = wide ? WIDE_RUN_VALUES : RUN_VALUES;
  let start = 0;
  for (const run of runs) {
    const end = start + Math.floor(run / values);
    yield { start, end, value: run % values };
    start = end;
  }
}

/** The species that a ghost shows, with repeats. */
export function speciesIn(ghost: Ghost): number[] {
  return [...runsOf(ghost)].map(({ value }) => value - 1).filter((species) => species >= 0);
}

/** At full detail, with its top left at 0, 0. Empty space shows as nothing. */
export function ghostOf({ width, height, cells }: Patch): Ghost {
  const wide = cells.some((species) => species + 1 >= RUN_VALUES);
  const values = wide ? WIDE_RUN_VALUES : RUN_VALUES;
  const runs: number[] = [];
  for (let start = 0, end = 1; start < cells.length; end++) {
    const species = cells[start] ?? 0;
    if (cells[end] === species) continue;
    runs.push((end - start) * values + (species && species + 1));
    start = end;
  }
  return { area: { x: 0, y: 0, width, height }, scale: 1, runs, ...(wide && { wide }) };
}
