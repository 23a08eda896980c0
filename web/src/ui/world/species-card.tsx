import { useLayoutEffect, useRef } from "preact/hooks";
import { isTouchDevice } from "../../browser/touch";
import type { Editor } from "../../editor/editor";
import { clamp } from "../../protocol/geometry";
import { SpeciesDemo } from "../common/species-demo";

const MARGIN = 4;

/** Tells what the species of a button in the dock does, above that button. */
export function SpeciesCard({ editor, button }: { editor: Editor; button: HTMLElement }) {
  const card = useRef<HTMLDivElement>(null);
  const number = Number(button.querySelector<HTMLElement>("[data-species]")?.dataset.species);
  const species = editor.session.palette.value?.species[number];

  useLayoutEffect(() => {
    if (!card.current || !button.parentElement) return;
    const { x, width } = button.getBoundingClientRect();
    const own = card.current.offsetWidth;
    const left = clamp(x + (width - own) / 2, MARGIN, innerWidth - own - MARGIN);
    const dock = button.parentElement.getBoundingClientRect();
    const freeArea = document.querySelector(".free-area")?.getBoundingClientRect();
    card.current.style.left = `${left - dock.x}px`;
    card.current.style.setProperty(
      "--bars-above",
      `${dock.top - (freeArea?.bottom ?? dock.top)}px`,
    );
  }, [button]);

  if (!species) return null;
  const untold = editor.session.palette.value?.family ? `State ${number}.` : "It never changes.";
  const key = button.ariaKeyShortcuts;
  return (
    <div ref={card} class="species-card" role="tooltip">
      <SpeciesDemo session={editor.session} number={number} />
      <div>
        <h2>
          <span class="species-name">{species.name}</span>
          {key && !isTouchDevice() && <kbd>{key}</kbd>}
        </h2>
        <p>{species.about || species.rules[0] || untold}</p>
      </div>
    </div>
  );
}
