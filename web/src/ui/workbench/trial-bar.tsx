import { useComputed } from "@preact/signals";
import { TestTubeDiagonal } from "lucide-preact";
import { trialCommands } from "../../workbench/commands";
import type { Trial } from "../../workbench/trial";
import { CommandButton, LabelledButton } from "../common/command-button";
import { Confirm } from "../common/confirm";
import type { PartProps } from "./props";

/** The controls of a trial's own time, and the two ways out of it. */
export function TrialBar({ workbench, trial }: PartProps & { trial: Trial }) {
  const { trying } = workbench;
  const { reset, back, play, forward, slower, faster, land, putAway } = trialCommands(
    workbench,
    trial,
  );
  const goTo = { ...workbench.commands().goTo, label: "Go to a generation of the trial" };
  const population = useComputed(() => trial.shown.value?.population.toLocaleString() ?? "…");
  return (
    <section class="bar trial" aria-label="Private trial" aria-busy={!trial.isSettled.value}>
      <p class="trial-caption">
        <TestTubeDiagonal />
        <span>
          <b>Private trial</b> <span class="roomy-only">Only you see it.</span> The real world is
          grey.
        </span>
      </p>
      <div class="trial-time">
        <CommandButton command={reset} />
        <CommandButton command={back} />
        <CommandButton command={play} class="icon-button highlighted" />
        <CommandButton command={forward} />
        <CommandButton command={{ ...goTo, icon: undefined }} class="icon-button counter">
          <span class="readout generation">
            <b>{trial.generation.value.toLocaleString()}</b> gen
            <span class="roomy-only">eration</span>
          </span>
        </CommandButton>
        <p class="readout trial-population">
          <b>{population}</b> cells
        </p>
        <CommandButton command={slower} />
        <p class="readout">
          <b>{trial.speed.value}</b> speed
        </p>
        <CommandButton command={faster} />
      </div>
      <div class="trial-ends">
        <LabelledButton
          command={land}
          class="button primary"
          hint="Put the generation on show into the world"
        />
        <CommandButton command={putAway} />
      </div>
      {trying.discard.value && (
        <Confirm
          title="Discard this trial?"
          text="You have edited it, and those edits are not in the world."
          action="Discard it"
          cancel="Keep trying"
          onConfirm={trying.discard.value}
          onClose={() => (trying.discard.value = undefined)}
        />
      )}
    </section>
  );
}
