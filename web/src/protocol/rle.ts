import type { Palette, Size } from "./generated";

/** A species for each cell, row by row. */
export interface Patch extends Size {
  cells: Uint8Array;
  /** When they were copied. */
  generation?: number;
  /** The lines of RLE that credit the patterns in it. */
  credit?: string;
}

const LINE_LENGTH = 70;
/** States are `A` to `X`, and then those again after each letter from `p` on. */
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWX";
const STATE_TAGS = [
  ".",
  ...["", ..."pqrstuvwxy"].flatMap((page) => [...LETTERS].map((it) => page + it)),
];

/**
 * The server writes RLE too, but a copy cannot wait for it: on plain http, the clipboard is open
 * only during the `copy` event. Cells that follow a Life-like rule are written as Golly has them.
 */
export function toRle(patch: Patch, palette: Palette): string {
  const lifeLike = patch.cells.every((species) => species <= 1) ? palette.life_like : null;
  const tags = lifeLike || palette.species.length === 2 ? ["b", "o"] : STATE_TAGS;
  const lines = [`x = ${patch.width}, y = ${patch.height}, rule = ${lifeLike ?? palette.name}`];
  let line = "";
  for (const item of itemsOf(patch, tags)) {
    if (line.length + item.length > LINE_LENGTH) {
      lines.push(line);
      line = "";
    }
    line += item;
  }
  const phase = palette.alternates && (patch.generation ?? 0) % 2 === 1 ? "#CXRLE Gen=1\n" : "";
  return `${phase}${patch.credit ?? ""}${[...lines, line].join("\n")}\n`;
}

/** Empty space at the end of a row, and of the pattern, is left out. */
function* itemsOf({ width, height, cells }: Patch, tags: string[]): Generator<string> {
  const run = (length: number, tag: string) => (length > 1 ? length + tag : tag);
  let writtenRow = 0;
  for (let y = 0; y < height; y++) {
    const row = cells.subarray(y * width, (y + 1) * width);
    const end = row.findLastIndex((species) => species !== 0) + 1;
    if (end === 0) continue;
    if (y > writtenRow) yield run(y - writtenRow, "$");
    writtenRow = y;
    for (let start = 0, x = 1; x <= end; x++) {
      if (row[x] === row[start]) continue;
      yield run(x - start, tags[row[start] ?? 0] ?? "");
      start = x;
    }
  }
  yield "!";
}
