import { useSignal } from "@preact/signals";
import { keyCaps } from "../../browser/shortcut";
import { commandGroups } from "../../commands/all";
import { speciesCommands } from "../../commands/world";
import type { Editor } from "../../editor/editor";
import { GESTURES } from "../../protocol/generated";
import type { PanelProps } from "../common/props";
import { searchSpecies } from "../common/search";
import { SpeciesDemo } from "../common/species-demo";
import { Swatch } from "../common/swatch";

/** Each has a demo, which the server must run. */
const MOST_SPECIES_SHOWN = 16;

export function HelpPanel({ editor }: PanelProps) {
  const { hexagonal, family } = editor.session.palette.value ?? {};
  const usual = hexagonal ? "its six neighbours" : "its eight neighbours";
  const showTips = () => {
    editor.guide.showAgain();
    editor.closeDrawer();
  };
  return (
    <>
      <h3>What is this?</h3>
      <p>
        A world of {hexagonal ? "hexagonal" : "square"} cells that you paint, alone or together.
        Many times a second, each cell looks at{" "}
        {family && !hexagonal ? "the cells around it" : usual} and may turn into something else. One
        such step is a generation.
      </p>
      <p>There is nothing to win. Try things: Undo takes back a stroke and all that it caused.</p>
      <Rules editor={editor} />
      <details class="help-section">
        <summary>Keys and gestures</summary>
        <Keys editor={editor} />
      </details>
      <button type="button" class="button" onClick={showTips}>
        Show the first tips again
      </button>
    </>
  );
}

function Rules({ editor }: { editor: Editor }) {
  const palette = editor.session.palette.value;
  const query = useSignal("");
  const all = speciesCommands(editor);
  const found = searchSpecies(query.value, all);
  return (
    <>
      <h3>The rules: {palette?.name}</h3>
      {palette?.about && <p class="note">{palette.about}</p>}
      {(all.length > MOST_SPECIES_SHOWN || query.value) && (
        <input
          type="search"
          class="species-search"
          aria-label="Search the species"
          placeholder={`Search ${all.length} species`}
          onInput={({ currentTarget }) => (query.value = currentTarget.value)}
        />
      )}
      {found.slice(0, MOST_SPECIES_SHOWN).map(({ species, shortcut, number }) => (
        <section key={species.name} class="species-rules">
          <SpeciesDemo session={editor.session} number={number} />
          <h4>
            <Swatch number={number} color={species.color} />
            <span class="species-name">{species.name}</span>
            {shortcut && <kbd>{shortcut}</kbd>}
          </h4>
          <p>{species.about}</p>
          {species.rules.length > 0 && (
            <details>
              <summary>Exactly what it does</summary>
              <ol aria-label="It follows the first rule that fits">
                {species.rules.map((rule) => (
                  <li key={rule}>{rule}</li>
                ))}
              </ol>
            </details>
          )}
        </section>
      ))}
      {found.length > MOST_SPECIES_SHOWN && (
        <p class="note">Search to find the other {found.length - MOST_SPECIES_SHOWN}.</p>
      )}
      {!palette?.family && (
        <p class="note">A cell follows the first of its rules that fits, or else stays as it is.</p>
      )}
    </>
  );
}

function Keys({ editor }: { editor: Editor }) {
  return (
    <>
      <dl class="gestures">
        {GESTURES.map(([action, gesture]) => (
          <div key={action}>
            <dt>{action}</dt>
            <dd>{gesture}</dd>
          </div>
        ))}
      </dl>
      {Object.entries(commandGroups(editor)).map(([heading, commands]) => (
        <section key={heading}>
          <h3>{heading}</h3>
          <dl class="keys">
            {commands.map(({ label, shortcut }) => (
              <div key={label}>
                <dt>{label}</dt>
                <dd>{shortcut && <kbd>{keyCaps(shortcut)}</kbd>}</dd>
              </div>
            ))}
          </dl>
        </section>
      ))}
    </>
  );
}
