import { isLight, type Rgb } from "../world/color";

/** The side of the box in which glyphs are drawn, and the width of their line. */
export const GLYPH_BOX = 16;
export const GLYPH_LINE = 2;

/** An SVG path to stroke for each species' number. Empty space has none. */
export const GLYPHS = [
  "",
  "M7 8a1 1 0 1 0 2 0a1 1 0 1 0-2 0", // dot
  "M4.5 4.5l7 7m0-7l-7 7", // cross
  "M8 4v8M4 8h8", // plus
  "M4.5 4.5h7v7h-7z", // square
  "M3 9q2.5-5 5-1t5-1", // wave
  "M8 4l4.5 7.5h-9z", // triangle
  "M4 8a4 4 0 1 0 8 0a4 4 0 1 0-8 0", // ring
  "M4 5.5h8m-8 5h8", // two rows
  "M4.5 11.5l7-7", // slash
  "M4 5.5l4 5.5l4-5.5", // vee
  "M5.5 4v8m5-8v8", // two columns
  "M8 3l5 5l-5 5l-5-5z", // diamond
  "M4 4.5h8m-4 0v7.5", // tee
  "M4.5 4.5l7 7", // backslash
  "M5 4v7.5h7", // corner
];

/** Beyond 15 they repeat, shifted so that each meets other colours of the colour-blind palette. */
export function glyphOf(species: number): string | undefined {
  const count = GLYPHS.length - 1;
  return GLYPHS[species && 1 + ((species - 1 + Math.floor((species - 1) / count)) % count)];
}

/** How many glyphs a row of a sheet has. */
export const GLYPH_COLUMNS = 16;

/** Glyphs show on cells of at least this width, in CSS pixels. */
const SMALLEST_CELL_PX = 10;
/** Keeps the sheet within every GPU's limit. */
const LARGEST_GLYPH = 128;

/** Black or white, whichever stands out more on a colour. */
export function inkOn(color: Rgb): string {
  return isLight(color) ? "#000c" : "#fffe";
}

/** The glyphs in rows of squares, drawn anew for each zoom so that they stay sharp. */
export class GlyphSheets {
  private latest?: HTMLCanvasElement;

  constructor(private readonly colors: Rgb[]) {}

  /** For cells of `scale` device pixels. Nothing where those are too small. */
  at(scale: number, ratio: number): HTMLCanvasElement | undefined {
    if (scale / ratio < SMALLEST_CELL_PX) return undefined;
    const side = Math.min(Math.floor(scale), LARGEST_GLYPH);
    if (this.latest?.width !== side * GLYPH_COLUMNS) this.latest = this.draw(side);
    return this.latest;
  }

  private draw(side: number): HTMLCanvasElement {
    const sheet = document.createElement("canvas");
    sheet.width = side * GLYPH_COLUMNS;
    sheet.height = side * Math.ceil(this.colors.length / GLYPH_COLUMNS);
    const context = sheet.getContext("2d");
    if (!context) return sheet;
    context.lineWidth = GLYPH_LINE;
    context.lineCap = "round";
    context.lineJoin = "round";
    this.colors.forEach((color, species) => {
      context.strokeStyle = inkOn(color);
      const [column, row] = [species % GLYPH_COLUMNS, Math.floor(species / GLYPH_COLUMNS)];
      context.setTransform(side / GLYPH_BOX, 0, 0, side / GLYPH_BOX, column * side, row * side);
      context.stroke(new Path2D(glyphOf(species)));
    });
    return sheet;
  }
}
