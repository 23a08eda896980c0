// A condition's neighbour counts, as numbers, as the file writes them and as words.

export const ALL_COUNTS = [0, 1, 2, 3, 4, 5, 6, 7, 8];

/** Reads `"0-1,4-8"`. */
export function countsIn(text: string): number[] {
  const ranges = text.split(",").map((range) => range.split("-").map((end) => parseInt(end, 10)));
  return ALL_COUNTS.filter((count) =>
    ranges.some(([from = Number.NaN, to = from]) => from <= count && count <= to),
  );
}

export function writeCounts(counts: number[]): string {
  return runsOf(counts)
    .map(([from, to]) => (from === to ? from : `${from}-${to}`))
    .join(",");
}

/** The words that come before "… neighbours". */
export function describeCounts(counts: number[], possible = ALL_COUNTS): string {
  if (possible.every((count) => counts.includes(count))) return "any number of";
  if (counts.length === 1 && counts[0] === 0) return "no";
  const parts = runsOf(counts).flatMap<string | number>(([from, to]) => {
    if (to - from > 1) return `${from} to ${to}`;
    return from === to ? [from] : [from, to];
  });
  return either(parts);
}

/** "a, b or c". */
export function either(parts: (string | number)[]): string {
  const last = `${parts.at(-1) ?? "?"}`;
  return parts.length > 1 ? `${parts.slice(0, -1).join(", ")} or ${last}` : last;
}

function runsOf(counts: number[]): [from: number, to: number][] {
  const runs: [number, number][] = [];
  for (const count of ALL_COUNTS.filter((count) => counts.includes(count))) {
    const run = runs.at(-1);
    if (run?.[1] === count - 1) run[1] = count;
    else runs.push([count, count]);
  }
  return runs;
}
