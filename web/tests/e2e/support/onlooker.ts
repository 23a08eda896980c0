import { expect } from "@playwright/test";
import { decode } from "fast-png";
import type { Area } from "../../../src/protocol/generated";
import type { Point } from "../../../src/protocol/geometry";
import type { Grid, World } from "./server";

const SYMBOLS = ".ABCDEFGHIJKLMNO";
const BRIGHT = 128;

interface Sight {
  ghosts?: boolean;
  nearest?: boolean;
  area?: Area;
}

/** Runs in the page. */
function measureWorld() {
  const outline = document.querySelector<HTMLElement>('[role=img][aria-label^="The world"]');
  if (!outline) return null;
  const { x, y, width, height } = outline.getBoundingClientRect();
  const numbersIn = (text: string | null) => text?.match(/\d+/g)?.map(Number) ?? [];
  return {
    box: { x, y, width, height },
    size: numbersIn(outline.ariaLabel),
    isHexagonal: Boolean(outline.dataset.hexagonal),
    ratio: devicePixelRatio,
    colors: [...document.querySelectorAll(".dock .swatch")].map((swatch) =>
      numbersIn(getComputedStyle(swatch).backgroundColor),
    ),
  };
}

/** Reads a world's cells from screenshots of a page, whatever drives its browser. */
export abstract class Onlooker {
  /** Runs a function in the page. */
  protected abstract evaluate<Result>(
    run: (text: string) => Result,
    text?: string,
  ): Promise<Result>;

  /** The page as a PNG file. */
  protected abstract capture(): Promise<Buffer>;

  /** Where the world lies on the page, how large it is in cells, and the colours in the dock. */
  async layout() {
    let measures = await this.evaluate(measureWorld);
    if (!measures) {
      const measure = async () => (measures = await this.evaluate(measureWorld));
      await expect.poll(measure, "the world is shown").not.toBeNull();
    }
    const { box, size, isHexagonal, ratio, colors } = measures as NonNullable<typeof measures>;
    const [columns, rows] = size;
    // In a hexagonal world, each row lies half a cell further left than the one above.
    const slant = isHexagonal ? 0.5 : 0;
    const cell = box.width / (columns + slant * rows);
    const row = slant ? box.height / rows : cell;
    const middleOf = ([x, y]: Point): Point => [
      box.x + (x + 0.5 + slant * (rows - y - 0.5)) * cell,
      box.y + (y + 0.5) * row,
    ];
    return { box, columns, rows, cell, middleOf, ratio, colors };
  }

  /**
   * The cells as a screenshot shows them, told apart by the colours in the dock. Materials vary
   * their colour, and are read by the `nearest`.
   */
  async sees({ ghosts = false, nearest = false, area }: Sight = {}): Promise<Grid> {
    const { colors } = await this.layout();
    const symbolOf = (pixel: number[]) => {
      const distances = colors.map((color) => Math.hypot(...color.map((it, at) => it - pixel[at])));
      return SYMBOLS[distances.indexOf(nearest ? Math.min(...distances) : 0)] ?? "?";
    };
    return (await this.cellColors(ghosts, area)).map((row) => row.map(symbolOf).join(""));
  }

  /** The red, green and blue in the middle of each cell, row by row. */
  async cellColors(ghosts = false, area?: Area): Promise<number[][][]> {
    const { columns, rows, middleOf, ratio } = await this.layout();
    const { data, width, channels } = await this.screenshotOfCells(ghosts);

    const colorAt = (cell: Point) => {
      const [x, y] = middleOf(cell).map((length) => Math.floor(length * ratio));
      const at = (y * width + x) * channels;
      return [...data.subarray(at, at + 3)];
    };
    const part = area ?? { x: 0, y: 0, width: columns, height: rows };
    return Array.from({ length: part.height }, (_, y) =>
      Array.from({ length: part.width }, (_, x) => colorAt([part.x + x, part.y + y])),
    );
  }

  /** Where the bright pixels of a world that fits the page are, in cells and from the top. */
  async litCells(): Promise<Point[]> {
    const { box, cell } = await this.layout();
    const { data, width, channels } = await this.screenshotOfCells(false);
    const lit: Point[] = [];
    for (let y = 0; y < box.height; y++) {
      for (let x = 0; x < box.width; x++) {
        const green = data[((box.y + y) * width + box.x + x) * channels + 1];
        if (green > BRIGHT) lit.push([x / cell, y / cell]);
      }
    }
    return lit;
  }

  /** Waits until the page shows the server's cells, every one. */
  async matches(world: World, generation?: number): Promise<void> {
    const compare = async () => expect(await this.sees()).toEqual(await world.cells(generation));
    await expect(compare).toPass();
  }

  /** The page's policy forbids inline sheets, so this one is constructed. */
  private async screenshotOfCells(ghosts: boolean) {
    const style = `
      .free-area, .outline, .overview, .measures, .stage > canvas, .tooltip { visibility: hidden }
      .stage, .ghosts { opacity: 1 !important; transition: none }
      .stage > .ghosts { visibility: ${ghosts ? "visible" : "hidden"} }`;
    await this.evaluate((style) => {
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(style);
      document.adoptedStyleSheets.push(sheet);
    }, style);
    const picture = await this.capture();
    await this.evaluate(() => void document.adoptedStyleSheets.pop());
    return decode(picture);
  }
}
