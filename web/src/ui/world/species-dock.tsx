import { speciesCommands, worldCommands } from "../../commands/world";
import type { Editor } from "../../editor/editor";
import { CommandButton } from "../common/command-button";
import { Swatch } from "../common/swatch";

/** With more species than this, each gets less room. */
const ROOMY = 7;

export function SpeciesDock({ editor }: { editor: Editor }) {
  const commands = speciesCommands(editor);
  // On a phone, a crowded dock is two even rows, which end with the button for the rules.
  const columns = Math.ceil((commands.length + 1) / 2);
  return (
    <section
      class="bar dock"
      aria-label="Species"
      data-crowded={commands.length > ROOMY}
      style={{ "--columns": columns }}
    >
      {commands.map(({ species, ...command }, number) => (
        <CommandButton
          key={species.name}
          command={command}
          class="species"
          hint={species.about && `${species.name}: ${species.about}`}
        >
          <Swatch number={number} color={species.color} />
          <span class="species-name">{species.name}</span>
          {command.shortcut && <kbd>{command.shortcut}</kbd>}
        </CommandButton>
      ))}
      <CommandButton command={worldCommands(editor).rules} />
    </section>
  );
}
