import type { PopulationSample } from "./population-history";

/** The graph is drawn in a square of this side, and stretched to its place. */
export const GRAPH_SIDE = 100;

/** A round number that no species but empty space exceeds. It changes seldom, so the lines rest. */
export function ceilingOf(history: PopulationSample[]): number {
  const most = Math.max(10, ...history.flatMap(({ counts }) => counts.slice(1)));
  const power = 10 ** Math.floor(Math.log10(most));
  return power * ([1, 2, 5].find((digit) => digit * power >= most) ?? 10);
}

/** A gap between counts is taken for a jump if it is this long, and this many times the usual one. */
const JUMP = { generations: 1000, usualGaps: 10 };

/** Where each count lies along the axis. A jump is shortened, or it would crowd out all the rest. */
function placesOf(history: PopulationSample[]): number[] {
  const gaps = history.map(
    ({ generation }, at) => generation - (history[at - 1]?.generation ?? generation),
  );
  const usual = gaps.toSorted((a, b) => a - b)[Math.floor(gaps.length / 2)] ?? 0;
  let place = 0;
  return gaps.map((gap) => {
    place += gap > JUMP.generations ? Math.min(gap, JUMP.usualGaps * usual) : gap;
    return place;
  });
}

/** The points of an SVG polyline. A species that was never there has none. */
export function lineOf(history: PopulationSample[], species: number, ceiling: number): string {
  if (!history.some(({ counts }) => counts[species])) return "";
  const places = placesOf(history);
  const span = places.at(-1) ?? 0;
  const points = history.map(({ counts }, at) => {
    const y = (GRAPH_SIDE * (1 - (counts[species] ?? 0) / ceiling)).toFixed(1);
    // A lone count is a level line.
    if (span === 0) return `0,${y} ${GRAPH_SIDE},${y}`;
    return `${((GRAPH_SIDE * (places[at] ?? 0)) / span).toFixed(1)},${y}`;
  });
  return points.join(" ");
}

const MOST_LISTED = 15;
/** Among more species than that, this many are shown by themselves. */
const LEADERS = 7;

/**
 * The species to show, by number. Among many, those are the first, which is mostly life, and the
 * most numerous in all of the history, so that the list changes seldom. The sum of the others then
 * follows the last species in each count.
 */
export function summarized(history: PopulationSample[], species: number) {
  const all = Array.from({ length: species - 1 }, (_, at) => at + 1);
  if (all.length <= MOST_LISTED) return { listed: all, history };
  const totals = all.slice(1).map((number) => ({
    number,
    total: history.reduce((sum, { counts }) => sum + (counts[number] ?? 0), 0),
  }));
  const leaders = totals
    .sort((a, b) => b.total - a.total)
    .slice(0, LEADERS - 1)
    .map(({ number }) => number);
  const listed = [1, ...leaders.sort((a, b) => a - b), species];
  const grouped = history.map(({ generation, counts }) => {
    const kept = Array<number>(species + 1).fill(0);
    for (const number of all) {
      const place = listed.includes(number) ? number : species;
      kept[place] = (kept[place] ?? 0) + (counts[number] ?? 0);
    }
    return { generation, counts: kept };
  });
  return { listed, history: grouped };
}
