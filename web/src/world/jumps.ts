// The stretches of history that a world jumped over, which cannot be shown.

/** Both ends can be shown. A list of them is in order. */
export type Jump = [from: number, to: number];

export function jumpOver(jumps: Jump[], generation: number): Jump | undefined {
  return jumps.find(([from, to]) => from < generation && generation < to);
}

/** Numbers the generations as if each jump were one step. */
export function stepAt(jumps: Jump[], generation: number): number {
  let step = generation;
  for (const [from, to] of jumps)
    if (generation > from) step -= Math.min(generation, to) - from - 1;
  return step;
}

/** The reverse of `stepAt`. */
export function generationAt(jumps: Jump[], step: number): number {
  let generation = step;
  for (const [from, to] of jumps) if (generation > from) generation += to - from - 1;
  return generation;
}

/** The generation that is so many steps later, or earlier, where a jump counts as one. */
export function stepsFrom(jumps: Jump[], generation: number, steps: number): number {
  return generationAt(jumps, stepAt(jumps, generation) + steps);
}
