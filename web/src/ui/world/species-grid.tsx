import { useSignal } from "@preact/signals";
import { isTouchDevice } from "../../browser/touch";
import { speciesCommands } from "../../commands/world";
import type { Editor } from "../../editor/editor";
import "../../styles/species-grid.css";
import { Dialog } from "../common/dialog";
import { searchSpecies } from "../common/search";
import { Swatch } from "../common/swatch";

/** All species, for rules that have more than the dock can hold. */
export function SpeciesGrid({ editor, onClose }: { editor: Editor; onClose(): void }) {
  const query = useSignal("");
  const found = searchSpecies(query.value, speciesCommands(editor));
  const choose = (command = found[0]) => {
    if (!command || command.disabled) return;
    command.run();
    onClose();
  };
  return (
    <Dialog title="All species" kind="sheet wide" onClose={onClose}>
      <input
        type="search"
        aria-label="Search"
        placeholder="Name or state number"
        autofocus={!isTouchDevice()}
        onInput={({ currentTarget }) => (query.value = currentTarget.value)}
        onKeyDown={(event) => {
          if (event.key !== "Enter") return;
          // The key would go on to press the button that opened this.
          event.preventDefault();
          choose();
        }}
      />
      <div class="species-grid">
        {found.map((command) => (
          <button
            key={command.number}
            type="button"
            class="species"
            title={command.species.about}
            aria-pressed={command.selected}
            aria-disabled={command.disabled}
            onClick={() => choose(command)}
          >
            <Swatch number={command.number} color={command.species.color} />
            <span class="species-name">{command.label}</span>
            {!command.label.endsWith(` ${command.number}`) && (
              <span class="note">{command.number}</span>
            )}
          </button>
        ))}
        {found.length === 0 && <p class="note">No species has that name or number.</p>}
      </div>
    </Dialog>
  );
}
