import { Play } from "lucide-preact";
import type { TargetedSubmitEvent } from "preact";
import { useRef } from "preact/hooks";
import { effectUntil } from "../../browser/until";
import { authoring } from "../../challenge/authoring";
import { newAllowance, newGoal } from "../../challenge/draft";
import { keptDraftIn } from "../../challenge/kept-draft";
import { tryDraft } from "../../challenge/try-draft";
import type { Editor } from "../../editor/editor";
import { checkRules } from "../../net/rules";
import { type Challenge, MAX_DESCRIPTION, MAX_WORLD_NAME } from "../../protocol/generated";
import "../../styles/challenge/author.css";
import { Failure } from "../common/failure";
import { useAction, useLoaded, useMount } from "../common/hooks";
import { RemoveButton, SentenceList } from "./author-fields";
import { AllowSentence, GoalSentence } from "./author-sentences";
import { AuthorZones } from "./author-zones";

const close = () => (authoring.value = undefined);

function edit(change: (draft: Challenge) => Challenge): void {
  authoring.value &&= change(authoring.value);
}

/** Turns the world on show into a challenge, or changes the challenge that it is. */
export function AuthorPanel({ editor }: { editor: Editor }) {
  const { session } = editor;
  const { busy, failure, run } = useAction();
  const world = session.world.value;
  const { loaded: rules } = useLoaded(() => checkRules(session.worldId, {}));
  const heading = useRef<HTMLHeadingElement>(null);
  useMount((unmounted) => {
    // The button that opened the panel is gone.
    heading.current?.focus();
    const kept = keptDraftIn(session.worldId);
    effectUntil(unmounted, () => authoring.value && kept.save(authoring.value));
    editor.extensions.add({ title: "Challenge", wayOut: () => close }, unmounted);
    unmounted.addEventListener("abort", () => {
      editor.toolbox.areaPicker.cancel();
      close();
    });
  });

  const draft = authoring.value;
  if (!draft) return null;
  const set = (changes: Partial<Challenge>) => edit((it) => ({ ...it, ...changes }));
  const [empty = "", ...species] = session.palette.value?.species.map(({ name }) => name) ?? [];
  const groups = rules?.book?.groups ?? [];
  const first = species[0] ?? "";
  const submit = (event: TargetedSubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    if (!busy) void run(() => tryDraft(session, authoring.value ?? draft));
  };

  return (
    <form class="game-panel author" aria-label="Make a challenge" onSubmit={submit}>
      <header>
        <h2 ref={heading} tabIndex={-1}>
          {world?.game ? "Edit the challenge" : "Make a challenge"}
        </h2>
        <RemoveButton label="Close" onClick={close} />
      </header>
      <p class="note">
        {world?.game
          ? "It keeps its starting cells. To change those, go back to the world that it was made of."
          : `It starts with the cells as they are when you press “Try it”. ${world?.paused ? "You can go on painting." : "Pause the world to choose the moment."}`}
      </p>
      <AuthorZones editor={editor} draft={draft} edit={edit} />
      <SentenceList
        legend="Players may place"
        noun="a species"
        items={draft.allow}
        fewest={1}
        fresh={newAllowance(first)}
        onChange={(allow) => set({ allow })}
      >
        {(item, change) => (
          <AllowSentence item={item} species={species} zones={draft.zones} onChange={change} />
        )}
      </SentenceList>
      <SentenceList
        legend="They win with"
        noun="a goal"
        items={draft.goals}
        fewest={1}
        fresh={newGoal(first)}
        onChange={(goals) => set({ goals })}
      >
        {(item, change) => (
          <GoalSentence
            item={item}
            species={[...species, empty]}
            groups={groups}
            zones={draft.zones}
            onChange={change}
          />
        )}
      </SentenceList>
      <label class="field">
        Title
        <input
          value={draft.title}
          maxLength={MAX_WORLD_NAME}
          required
          onInput={({ currentTarget }) => set({ title: currentTarget.value })}
        />
      </label>
      <label class="field">
        What to do
        <textarea
          class="prose"
          value={draft.brief}
          placeholder="Keep the town dry."
          maxLength={MAX_DESCRIPTION}
          required
          onInput={({ currentTarget }) => set({ brief: currentTarget.value })}
        />
      </label>
      <SentenceList
        legend="Hints"
        noun="a hint"
        items={draft.hints}
        fewest={0}
        fresh=""
        onChange={(hints) => set({ hints })}
      >
        {(hint, change) => (
          <input
            aria-label="Hint"
            value={hint}
            maxLength={MAX_DESCRIPTION}
            onInput={({ currentTarget }) => change(currentTarget.value)}
          />
        )}
      </SentenceList>
      <p class="note">Win it once, and you can share it. Your best win sets the stars.</p>
      <footer>
        <Failure text={failure} />
        <button type="submit" class="button primary">
          <Play /> Try it
        </button>
      </footer>
    </form>
  );
}
