import { speciesCommands } from "../../editor/commands";
import type { Editor } from "../../editor/editor";
import { CommandButton } from "./command-button";

export function SpeciesDock({ editor }: { editor: Editor }) {
  return (
    <section class="bar dock" aria-label="Species">
      {speciesCommands(editor).map(({ species, ...command }) => (
        <CommandButton key={species.name} command={command} class="species" hint={species.about}>
          <span class="swatch" style={{ "--color": species.color }} />
          <span class="species-name">{species.name}</span>
          {command.shortcut && <kbd>{command.shortcut}</kbd>}
        </CommandButton>
      ))}
    </section>
  );
}
