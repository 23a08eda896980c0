import { keyCaps } from "../../browser/shortcut";
import { commandGroups } from "../../commands/all";
import { speciesCommands } from "../../commands/world";
import { GESTURES } from "../../protocol/generated";
import type { PanelProps } from "../common/props";
import { Swatch } from "../common/swatch";

export function HelpPanel({ editor }: PanelProps) {
  const palette = editor.session.palette.value;
  return (
    <>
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
      <dl class="gestures">
        {GESTURES.map(([action, gesture]) => (
          <div key={action}>
            <dt>{action}</dt>
            <dd>{gesture}</dd>
          </div>
        ))}
      </dl>

      <h3>The rules: {palette?.name}</h3>
      <p class="note">
        {palette?.about} In each generation, every cell looks at its eight neighbours and follows
        the first of its rules that fits.
      </p>
      {speciesCommands(editor).map(({ species, shortcut }, number) => (
        <section key={species.name} class="species-rules">
          <h4>
            <Swatch number={number} color={species.color} />
            <span class="species-name">{species.name}</span>
            {shortcut && <kbd>{shortcut}</kbd>}
          </h4>
          <p>{species.about}</p>
          <ol>
            {species.rules.map((rule) => (
              <li key={rule}>{rule}</li>
            ))}
          </ol>
        </section>
      ))}
    </>
  );
}
