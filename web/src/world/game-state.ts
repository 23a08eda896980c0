import { computed, signal } from "@preact/signals";
import type {
  Attempt,
  ChallengeInfo,
  Event,
  Ghost,
  Match,
  Plan,
  Plot,
} from "../protocol/generated";
import { RUN_VALUES } from "../protocol/ghost";

/** What the server has said of a world's challenge, match, plots and budget. */
export class GameState {
  readonly challenge = signal<ChallengeInfo | undefined>();
  readonly attempt = signal<Attempt | undefined>();
  readonly match = signal<Match | undefined>();
  /** Only for somebody with a seat. */
  readonly plan = signal<Plan | undefined>();
  readonly plots = signal<Plot[]>([]);
  /** `at` is by `performance.now()`. */
  readonly budgetLeft = signal<{ cells: number; at: number } | undefined>();

  /** The team of this player's seat. */
  readonly team = computed(() => this.plan.value && this.match.value?.teams[this.plan.value.team]);

  /** A match takes cells only from a team that is still planning. */
  readonly takesCells = computed(() => {
    const phase = this.match.value?.phase;
    if (!phase) return true;
    return (phase === "waiting" || phase === "planning") && this.team.value?.ready === false;
  });

  /** In a match, either team's life is placed as one's own. */
  asPlanned(ghost: Ghost): Ghost {
    const own = this.team.value?.species;
    const other = this.match.value?.teams.find(({ species }) => species !== own)?.species;
    if (!own || !other) return ghost;
    const runs = ghost.runs.map((run) =>
      run % RUN_VALUES === other + 1 ? run - other + own : run,
    );
    return { ...ghost, runs };
  }

  receive(event: Event): void {
    if (event.type === "challenge") this.challenge.value = event;
    else if (event.type === "attempt") this.attempt.value = event;
    else if (event.type === "match") this.match.value = event;
    else if (event.type === "plan") this.plan.value = event;
    else if (event.type === "plots") this.plots.value = event.plots;
    else if (event.type === "budget_left")
      this.budgetLeft.value = { cells: event.cells, at: performance.now() };
  }
}
