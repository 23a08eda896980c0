import { isTouchDevice } from "../../browser/touch";
import { CommandButton, LabelledButton } from "../common/command-button";
import { Confirm } from "../common/confirm";
import { GhostPicture } from "../patterns/ghost-picture";
import { planningCommands } from "./commands";
import type { MatchView } from "./match-view";
import type { MatchProps } from "./scoreboard";

/** What a player with a seat needs during a round. */
export function Planning({ view, match }: MatchProps) {
  const { session } = view.editor;
  const { look, ready, zoom } = planningCommands(view);
  const left = view.budgetLeft.value;
  const isReady = session.game.team.value?.ready;
  return (
    <>
      <p class="match-advice" aria-live="polite">
        {adviceFor({ view, match })}
      </p>
      <div class="seeds">
        <p class="readout budget">
          <b>{left}</b> to spend
        </p>
        <Seeds view={view} />
      </div>
      <div class="match-actions">
        {view.needsCloseUp.value && <CommandButton command={zoom} />}
        <LabelledButton command={look} />
        <LabelledButton command={ready} class={isReady ? "button" : "button primary"} />
      </div>
      {view.isAskedAboutEmptyPlan.value && (
        <Confirm
          title="Your plan is empty"
          text="You have no life in the arena, so placing nothing loses the match."
          action="Place nothing"
          cancel="Keep planning"
          onConfirm={() => session.submit({ type: "ready" })}
          onClose={() => (view.isAskedAboutEmptyPlan.value = false)}
        />
      )}
    </>
  );
}

function Seeds({ view }: { view: MatchView }) {
  const { palette, canPaint } = view.editor.session;
  return view.seeds.value.map((seed) => (
    <CommandButton
      key={seed.name}
      class="button seed"
      about={seed.about}
      command={{
        label: `${seed.name}, costs ${seed.cost}`,
        disabled: !canPaint.value || seed.cost > view.budgetLeft.value,
        selected: view.seedInHand.value === seed,
        run: () => view.toggleSeed(seed),
      }}
    >
      <GhostPicture ghost={seed.stamp.ghost} palette={palette.value} />
      <span>{seed.name}</span>
      <span class="note">{seed.cost}</span>
    </CommandButton>
  ));
}

function adviceFor({ view, match }: MatchProps): string {
  const { team, plan } = view.editor.session.game;
  const other = match.teams.find((it) => it !== team.value);
  const tap = isTouchDevice() ? "tap" : "click";
  const seed = view.seedInHand.value;
  if (match.phase === "running")
    return `Both plans have landed, and grow for ${match.generations} generations.`;
  if (view.lookAhead.isOn.value)
    return "Only you see this. It is the round as it would go if the other team placed nothing.";
  if (team.value?.ready)
    return `You are ready. Waiting for ${other?.name || "your opponent to join"}…`;
  if (seed && plan.value?.spent)
    return `${seed.about} To add one, ${tap} on your tinted ground. Or press Ready.`;
  if (seed) return `${seed.about} Now ${tap} on your tinted ground.`;
  if (view.plansLoneCells.value)
    return "Lone cells die at once. Put three or more side by side, or pick a seed below.";
  if (plan.value?.spent)
    return "Look ahead shows how your plan grows. Press Ready when you like it.";
  if (match.phase === "waiting")
    return "Nobody has taken the other seat yet. You can plan already.";
  if (match.round === 1)
    return `Pick a seed below, then ${tap} in your home. Each of its cells costs 1.`;
  if (match.round === match.rounds)
    return "This is the last round. Whoever has more cells at its end wins.";
  return match.prices.length > 0
    ? "Your ground follows your life. Plant more, or buy from the dock below."
    : "Your ground follows your life. Plant more, or aim at theirs.";
}
