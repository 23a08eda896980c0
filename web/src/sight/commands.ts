import type { Command } from "../editor/command";
import { CONTROLS } from "../protocol/generated-controls";
import { isOn, turn } from "./settings";
import type { Sight } from "./sight";

export function sightCommands({ overviewIsOpen }: Sight) {
  return {
    overview: {
      ...CONTROLS.overview,
      selected: overviewIsOpen.value,
      run() {
        overviewIsOpen.value = !overviewIsOpen.value;
      },
    },
    calm: { ...CONTROLS.calm, run: () => turn("calm", !isOn("calm")) },
  } satisfies Record<string, Command>;
}
