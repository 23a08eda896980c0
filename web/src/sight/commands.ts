import { ChartLine } from "lucide-preact";
import type { Command } from "../editor/command";
import { isOn, turn } from "./settings";
import type { Sight } from "./sight";

export function sightCommands({ overviewIsOpen }: Sight) {
  return {
    overview: {
      label: "Map and population",
      shortcut: "G",
      icon: ChartLine,
      selected: overviewIsOpen.value,
      run() {
        overviewIsOpen.value = !overviewIsOpen.value;
      },
    },
    calm: { label: "Calm mode", shortcut: "Shift+G", run: () => turn("calm", !isOn("calm")) },
  } satisfies Record<string, Command>;
}
