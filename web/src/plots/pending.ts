// Settings with the unanswered intents applied, so that a control does not jump back meanwhile.

import type { Budget, Plot, PlotRules } from "../protocol/generated";
import type { Session } from "../world/session";

export function wantedSettings({ world, outbox }: Session) {
  let plots: PlotRules | undefined = world.value?.plots ?? undefined;
  let budget: Budget | undefined = world.value?.budget ?? undefined;
  for (const { intent } of outbox.unanswered.value) {
    if (intent.type !== "configure") continue;
    plots = intent.plots ?? plots;
    budget = intent.budget ?? budget;
  }
  return { plots, budget: budget?.cells ? budget : undefined };
}

export function wantsWall(plot: Plot, { outbox }: Session): boolean {
  return outbox.unanswered.value.reduce(
    (walled, { intent }) =>
      intent.type === "change_plot" && intent.plot === plot.id ? (intent.walled ?? walled) : walled,
    plot.walled,
  );
}
