// Small patterns that are worth their cells, for a player who knows none.

import type { Palette, Stamp } from "../protocol/generated";
import { ghostOf } from "../protocol/ghost";
import { toRle } from "../protocol/rle";

/** As the first team places them. Those that move go towards the other team. */
const SEEDS = [
  { name: "Sprout", about: "A sprout grows for a long time.", rows: ".oo oo. .o." },
  { name: "Burst", about: "A burst spreads fast.", rows: "ooo ..o ooo" },
  {
    name: "Acorn",
    about: "It starts slowly, and grows the most.",
    rows: ".o..... ...o... oo..ooo",
  },
  { name: "Glider", about: "It flies at a slant, 15 cells in a round.", rows: ".o. ..o ooo" },
  {
    name: "Ship",
    about: "It flies straight, 30 cells in a round.",
    rows: "o..o. ....o o...o .oooo",
  },
];

export interface Seed {
  name: string;
  about: string;
  cost: number;
  stamp: Stamp;
}

/** The second team's are half a turn round, as its home is. */
export function seedsFor(team: number, species: number, palette: Palette): Seed[] {
  return SEEDS.map(({ name, about, rows }) => {
    const cells = Uint8Array.from(rows.replaceAll(" ", ""), (dot) => (dot === "o" ? species : 0));
    if (team === 1) cells.reverse();
    const width = rows.indexOf(" ");
    const patch = { width, height: cells.length / width, cells };
    const stamp: Stamp = {
      name: null,
      pattern: toRle(patch, palette),
      ghost: ghostOf(patch),
      portable: true,
      pastable: true,
      new_world: null,
      too_big: null,
      resize: null,
      warning: null,
    };
    return { name, about, cost: cells.filter(Boolean).length, stamp };
  });
}
