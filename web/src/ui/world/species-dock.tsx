import { useSignal } from "@preact/signals";
import { Grip } from "lucide-preact";
import type { TargetedEvent } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { speciesCommands, worldCommands } from "../../commands/world";
import type { Editor } from "../../editor/editor";
import { CommandButton } from "../common/command-button";
import { useLoaded } from "../common/hooks";
import { lazy } from "../common/lazy";
import { Swatch } from "../common/swatch";

/** With more species than this, each gets less room. A phone's row holds no more. */
const ROOMY = 7;
/** With more species than this, the dock holds the first few and the one in hand. */
const MOST = 16;
const FEW = 10;
/** With the one in hand and the way to the rest, these fill one row of a phone. */
const FEWER = 4;
/** How long a card stays after a tap. */
const TAPPED_MS = 7000;

const SpeciesGrid = lazy(async () => (await import("./species-grid")).SpeciesGrid);

export function SpeciesDock({ editor }: { editor: Editor }) {
  const all = speciesCommands(editor);
  const hasMore = all.length > MOST;
  const showsGrid = useSignal(false);
  /** The places of the last species that were chosen beyond the first few. */
  const extra = useRef({ wide: FEW, narrow: FEWER }).current;
  const inHand = all.findIndex(({ selected }) => selected);
  if (inHand >= FEW || extra.wide >= all.length) extra.wide = Math.max(inHand, FEW);
  if (inHand >= FEWER || extra.narrow >= all.length) extra.narrow = Math.max(inHand, FEWER);
  const commands = all.filter((_, at) => !hasMore || at < FEW || at === extra.wide);
  const isKeptWhenNarrow = (number: number) =>
    !hasMore || number < FEWER || number === all[extra.narrow]?.number;
  const { explained, listeners } = useExplained();
  const { loaded: module } = useLoaded(() => import("./species-card"));
  // On a phone, a crowded dock has two even rows.
  const columns = hasMore ? FEWER + 2 : Math.ceil(commands.length / 2);
  const mayEditRules = editor.showsAllTools.value && !editor.session.world.value?.game;
  return (
    <>
      <section
        class="bar dock"
        aria-label="Species"
        data-has-more={hasMore}
        data-crowded={commands.length > ROOMY}
        style={{ "--columns": columns }}
        {...listeners}
      >
        {commands.map(({ species, number, ...command }) => {
          const note = editor.extensions.noteOn(number);
          const about = note ? `${note}. ${species.about}` : species.about;
          return (
            <CommandButton
              key={species.name}
              command={command}
              class={isKeptWhenNarrow(number) ? "species" : "species wide-only"}
              about={about}
            >
              <Swatch number={number} color={species.color} />
              <span class="species-name" data-species={number}>
                {species.name}
              </span>
              {note && <span class="note species-note">{note}</span>}
              {command.shortcut && <kbd>{command.shortcut}</kbd>}
            </CommandButton>
          );
        })}
        {hasMore && (
          <button
            type="button"
            class="species all-species"
            aria-haspopup="dialog"
            onClick={() => (showsGrid.value = true)}
          >
            <Grip /> All {all.length}
          </button>
        )}
        {mayEditRules && <CommandButton command={worldCommands(editor).rules} />}
        {module && explained && <module.SpeciesCard editor={editor} button={explained} />}
      </section>
      {hasMore && showsGrid.value && (
        <SpeciesGrid editor={editor} onClose={() => (showsGrid.value = false)} />
      )}
    </>
  );
}

/** The species' button that the mouse is over, that Tab has reached, or that was just tapped. */
function useExplained() {
  const shown = useSignal<{ button: HTMLElement; wasTapped: boolean }>();
  const hide = () => (shown.value = undefined);
  const show = ({ target }: TargetedEvent, wasTapped = false) => {
    const button = (target as Element).closest<HTMLElement>(".species:not(.all-species)");
    shown.value = button ? { button, wasTapped } : undefined;
  };

  useLayoutEffect(() => {
    if (!shown.value?.wasTapped) return;
    const timer = setTimeout(hide, TAPPED_MS);
    addEventListener("pointerdown", hide, true);
    return () => {
      clearTimeout(timer);
      removeEventListener("pointerdown", hide, true);
    };
  }, [shown.value]);

  type Pointing = TargetedEvent<HTMLElement, PointerEvent>;
  const isFinger = ({ pointerType }: Pointing) => pointerType === "touch";
  return {
    explained: shown.value?.button,
    listeners: {
      // Not `pointerover`: the dock may appear under a mouse that has not moved.
      onPointerMove: (event: Pointing) => {
        const isNew = !shown.value?.button.contains(event.target as Node);
        if (!isFinger(event) && isNew && event.target !== event.currentTarget) show(event);
      },
      onPointerLeave: (event: Pointing) => isFinger(event) || hide(),
      onPointerUp: (event: Pointing) => isFinger(event) && show(event, true),
      onFocusIn: (event: TargetedEvent) =>
        (event.target as Element).matches(":focus-visible") && show(event),
      onFocusOut: () => shown.value?.wasTapped || hide(),
    },
  };
}
