import { isOn, type Setting, turn } from "../../browser/view-settings";
import { overviewCommands } from "../../commands/overview";
import { Check } from "../common/check";
import { LabelledButton } from "../common/command-button";
import type { PanelProps } from "../common/props";
import { Swatch } from "../common/swatch";

const SETTINGS: { setting: Setting; label: string; about: string }[] = [
  {
    setting: "light",
    label: "Light theme",
    about: "Dark cells on paper, for projectors and bright rooms.",
  },
  {
    setting: "flat",
    label: "Flat cells",
    about: "Plain squares, with no ripples, grain or trails.",
  },
  {
    setting: "colorBlind",
    label: "Colour-blind palette",
    about: "Colours that stay apart with red, green or blue blindness.",
  },
  {
    setting: "glyphs",
    label: "Glyphs on cells",
    about: "Each species wears a sign of its own when you zoom in.",
  },
  {
    setting: "calm",
    label: "Calm mode",
    about: "Cells that flicker show a steady blend instead. Pause to see them as they are.",
  },
  {
    setting: "hideLabels",
    label: "Hide labels",
    about: "The words that players pin to places are not shown.",
  },
];

export function ViewPanel({ editor }: PanelProps) {
  const { session } = editor;
  return (
    <>
      <p class="note">
        These change only what you see, in every world. This browser remembers them.
      </p>
      {SETTINGS.map(({ setting, label, about }) => (
        <Check
          key={setting}
          checked={isOn(setting)}
          about={about}
          onChange={(on) => turn(setting, on)}
        >
          {label}
        </Check>
      ))}
      <LabelledButton command={overviewCommands(editor).fullScreen} />
      <hr />
      <ul class="legend" aria-label="How the species look">
        {session.palette.value?.species.map(({ name, color }, number) => (
          <li key={name}>
            <Swatch number={number} color={color} />
            <span class="species-name">{name}</span>
          </li>
        ))}
      </ul>
    </>
  );
}
