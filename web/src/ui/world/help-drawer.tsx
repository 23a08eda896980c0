import { fixedCommands, speciesCommands } from "../../editor/commands";
import type { Editor } from "../../editor/editor";
import { Dialog } from "../common/dialog";

const GESTURES = [
  ["Paint", "Drag, or one finger"],
  ["Erase", "Right button"],
  ["Move around", "Middle button, or two fingers"],
  ["Zoom", "Wheel, or pinch"],
];

export function HelpDrawer({ editor }: { editor: Editor }) {
  const palette = editor.session.palette.value;
  return (
    <Dialog title="Keys and rules" kind="drawer" onClose={() => (editor.drawer.value = undefined)}>
      <dl class="keys">
        {fixedCommands(editor).map(({ label, shortcut }) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>
              <kbd>{shortcut}</kbd>
            </dd>
          </div>
        ))}
      </dl>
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
      {speciesCommands(editor).map(({ species, shortcut }) => (
        <section key={species.name} class="species-rules">
          <h4>
            <span class="swatch" style={{ "--color": species.color }} />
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
    </Dialog>
  );
}
