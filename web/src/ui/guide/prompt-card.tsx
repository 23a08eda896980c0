import { Check, Pointer } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Editor } from "../../editor/editor";
import type { Prompt } from "../../guide/prompts";
import { useMount } from "../common/hooks";
import { OwnWorldButton } from "./own-world-button";
import { pointAt } from "./point-at";
import { wordsFor } from "./prompt-words";

const PRAISE: Record<string, string> = {
  "flood undone": "The flood never happened.",
  undone: "It never happened.",
};

/** The prompt that is due, if one is. */
export function Prompts({ editor }: { editor: Editor }) {
  const { guide, toolbox } = editor;
  useMount((unmounted) => guide.start(unmounted));
  // The next prompt waits for the end of the stroke that answers this one.
  const shown = useRef<Prompt | undefined>(undefined);
  if (!toolbox.gesture.value) shown.current = guide.prompt.value;
  const prompt = editor.hasOverlay.value ? undefined : shown.current;
  return <div aria-live="polite">{prompt && <PromptCard prompt={prompt} editor={editor} />}</div>;
}

function PromptCard({ prompt, editor }: { prompt: Prompt; editor: Editor }) {
  const { guide, viewport, toolbox, showsAllTools } = editor;
  const card = useRef<HTMLElement>(null);
  const { title, text, target } = wordsFor(prompt, editor);
  const praise = PRAISE[guide.outcome.value ?? ""];
  const lobby = prompt === "own world" && guide.lobby.value;
  const isPainting = toolbox.gesture.value !== undefined;

  useLayoutEffect(
    () => (card.current && target ? pointAt(card.current, target) : undefined),
    [target, title, praise, viewport.screen.value, showsAllTools.value],
  );

  return (
    <>
      <section key={title} ref={card} class="prompt" aria-label="Tip" data-faint={isPainting}>
        {praise && (
          <p class="praise">
            <Check /> {praise}
          </p>
        )}
        <h2>{title}</h2>
        <p>{text}</p>
        <button
          type="button"
          class="skip"
          aria-label="Skip the tips"
          onClick={() => guide.skipAll()}
        >
          Skip
        </button>
        {lobby && (
          <OwnWorldButton kind="welcome" lobby={lobby} class="button primary">
            Start my own world
          </OwnWorldButton>
        )}
      </section>
      {!target && !isPainting && prompt !== "own world" && (
        <Pointer class="prompt-hand" data-drags={prompt === "paint"} aria-hidden="true" />
      )}
    </>
  );
}
