import type { Loss, RulesReport } from "../protocol/generated";

const MOST_NAMED = 6;

/** The report also names the species that go and have no cells. */
export function lossesIn({ report }: { report: RulesReport }): Loss[] {
  return report.losses.filter(({ cells }) => cells > 0);
}

export function describeLosses(losses: Loss[]): string {
  const count = (cells: number, kind: string) =>
    `${cells.toLocaleString()} ${kind}${cells === 1 ? "cell" : "cells"}`;
  if (losses.length > MOST_NAMED) {
    const all = losses.reduce((sum, { cells }) => sum + cells, 0);
    return `${count(all, "")} of ${losses.length} species`;
  }
  const each = losses.map(({ species, cells }) => count(cells, `${species} `));
  return new Intl.ListFormat("en-GB").format(each);
}
