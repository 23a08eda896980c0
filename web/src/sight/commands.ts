import { ChartLine } from "lucide-preact";
import type { Command } from "../editor/commands";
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
  } satisfies Record<string, Command>;
}
