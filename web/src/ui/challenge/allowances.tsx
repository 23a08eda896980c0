import { speciesShortcut } from "../../browser/shortcut";
import type { Editor } from "../../editor/editor";
import type { Challenge } from "../../protocol/generated";
import { CommandButton } from "../common/command-button";
import { Swatch } from "../common/swatch";

interface Props {
  editor: Editor;
  challenge: Challenge;
  /** By allowance. */
  used: number[];
}

/** What is left to place. It stands in for the dock. */
export function Allowances({ editor: { session, toolbox }, challenge, used }: Props) {
  const all = session.palette.value?.species ?? [];
  return (
    <fieldset class="challenge-row allowances" aria-label="Cells to place">
      <span class="note">You place</span>
      {challenge.allow.map(({ species, cells, zone }, at) => {
        const number = all.findIndex(({ name }) => name === species);
        const left = Math.max(cells - (used[at] ?? 0), 0).toLocaleString();
        const place = zone ? ` in ${zone}` : "";
        const command = {
          label: `${species}${place}: ${left} left`,
          shortcut: speciesShortcut(number),
          disabled: !session.canPaint.value,
          selected: toolbox.active.value.species === number,
          run: () => toolbox.chooseSpecies(number),
        };
        const isRepeated = challenge.allow.filter((it) => it.species === species).length > 1;
        return (
          <CommandButton
            key={at}
            command={command}
            class="species"
            hint={`Place ${species}${place}`}
          >
            <Swatch number={number} color={all[number]?.color ?? ""} />
            <span class="species-name">
              {isRepeated && zone ? zone : species}
              {challenge.allow.length === 1 && place}
            </span>
            <b>{left} left</b>
          </CommandButton>
        );
      })}
    </fieldset>
  );
}
