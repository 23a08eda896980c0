import type { Budget, Paint } from "../protocol/generated";
import type { Point } from "../protocol/geometry";
import { EMPTY_SPACE } from "../protocol/planes";
import { spansOutside } from "../protocol/spans-outside";
import { type Span, strokeSpans } from "../protocol/stroke";
import { closedPlots } from "../world/plot-access";
import type { Session } from "../world/session";

/** What is left `elapsedMs` after the server said `cells`. */
export function refilled(cells: number, elapsedMs: number, budget: Budget): number {
  return Math.min(cells + (Math.max(elapsedMs, 0) / 1000) * budget.per_second, budget.cells);
}

/** How many cells of the spans would change. It stops counting once that is more than `most`. */
export function costOf(spans: Span[], changes: (cell: Point) => boolean, most: number): number {
  const changed = new Set<string>();
  for (const { y, left, right } of spans) {
    if (changed.size > most) break;
    for (let x = left; x < right; x++) if (changes([x, y])) changed.add(`${x},${y}`);
  }
  return changed.size;
}

const supplies = new WeakMap<Session, PaintSupply>();

export function paintSupplyOf(session: Session): PaintSupply {
  const supply = supplies.get(session) ?? new PaintSupply(session);
  supplies.set(session, supply);
  return supply;
}

/** Reckons the player's paint between the server's reports, and ends a stroke when it runs out. */
export class PaintSupply {
  /** Of the strokes that the server has not answered, by `seq`. The outbox bounds these. */
  private readonly costs = new Map<number, number>();
  /** Of the stroke that is about to be submitted. */
  private nextCost = 0;

  constructor(private readonly session: Session) {
    session.whyNotPaint = (paint) => this.whyNot(paint);
    session.listenToSubmissions(({ seq, intent }) => {
      if (intent.type === "paint") this.costs.set(seq, (this.costs.get(seq) ?? 0) + this.nextCost);
    });
    session.listen((event) => {
      if (event.type === "refused" && event.seq !== null) this.costs.delete(event.seq);
      if (event.type !== "applied") return;
      for (const seq of this.costs.keys()) if (seq <= event.seq) this.costs.delete(seq);
    });
  }

  left(budget: Budget): number {
    const now = performance.now();
    const { cells, at } = this.session.game.budgetLeft.value ?? { cells: budget.cells, at: now };
    const waiting = [...this.costs.values()].reduce((sum, cost) => sum + cost, 0);
    return Math.max(refilled(cells, now - at, budget) - waiting, 0);
  }

  private whyNot(paint: Paint): string | undefined {
    const { world, role, scene } = this.session;
    const budget = world.value?.budget;
    this.nextCost = 0;
    if (!budget || role.value === "host") return undefined;
    // From afar one cell colours a whole dot, so only the server can tell what an eraser costs.
    if (paint.species === EMPTY_SPACE && scene.viewPane?.level !== 0) return undefined;

    const closed = closedPlots(this.session).map(({ area }) => area);
    const spans = spansOutside(strokeSpans(paint, scene.size.value), closed);
    this.nextCost = costOf(spans, (cell) => scene.shownAt(cell) !== paint.species, budget.cells);
    if (this.nextCost <= this.left(budget)) return undefined;
    if (this.nextCost > budget.cells) return "That takes more than all your paint. Try less.";
    return budget.per_second > 0
      ? "Not enough paint. Wait a moment for more."
      : "Not enough paint, and it does not refill here.";
  }
}
