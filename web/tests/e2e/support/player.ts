import { readFile } from "node:fs/promises";
import * as msgpack from "@msgpack/msgpack";
import { expect, type FileChooser, type Locator, type Page } from "@playwright/test";
import { decode } from "fast-png";
import type { Area, Event, Request } from "../../../src/protocol/generated";
import type { Point } from "../../../src/protocol/geometry";
import { type Grid, type Server, World } from "./server";

const SYMBOLS = ".ABCDEFGHIJKLMNO";
const BRIGHT = 128;

type Button = "left" | "middle" | "right";

interface Sight {
  ghosts?: boolean;
  nearest?: boolean;
  area?: Area;
}

/** Somebody at a page, who knows only what it shows. */
export class Player {
  readonly outline: Locator;
  readonly notices: Locator;

  constructor(
    readonly page: Page,
    private readonly route = (url: string) => url,
  ) {
    this.outline = page.getByRole("img", { name: "The world" });
    this.notices = page.getByRole("status");
    // Listened to from the start, as the browser takes a moment to begin intercepting pickers.
    page.on("filechooser", () => {});
  }

  async join(url: string): Promise<this> {
    await this.page.goto(this.route(url));
    await this.isLive();
    return this;
  }

  /** From the next page on. */
  async hasNoWebGl(): Promise<void> {
    await this.page.addInitScript(() => {
      const { getContext } = HTMLCanvasElement.prototype;
      HTMLCanvasElement.prototype.getContext = new Proxy(getContext, {
        apply: (get, canvas, [kind]) => (kind === "2d" ? get.call(canvas, kind) : null),
      });
    });
  }

  /** From the next page on, `change` may alter each message on its way to or from the server. */
  async rewritesMessages(change: (message: Event | Request) => void): Promise<void> {
    const rewritten = (bytes: string | Buffer) => {
      const message = msgpack.decode(bytes as Buffer) as Event | Request;
      change(message);
      return Buffer.from(msgpack.encode(message));
    };
    await this.page.routeWebSocket(/\/ws$/, (page) => {
      const server = page.connectToServer();
      page.onMessage((bytes) => server.send(rewritten(bytes)));
      server.onMessage((bytes) => page.send(rewritten(bytes)));
    });
  }

  async isLive(): Promise<void> {
    await expect(this.page.getByRole("main")).toHaveAttribute("data-status", "live");
  }

  async hasSaved(): Promise<void> {
    await expect(this.page.getByRole("img", { name: "Saved", exact: true })).toBeVisible();
  }

  /** Waits until the page has left `world` for a new one, whose host it is. */
  async arrivesInAnother(world: World, server: Server): Promise<World> {
    await this.page.waitForURL(({ pathname }) => pathname !== "/" && !world.url.endsWith(pathname));
    await this.isLive();
    const id = this.page.url().split("/w/")[1];
    const keys = await this.page.evaluate((id) => localStorage[`lifepool/keys/${id}`], id);
    return new World(server.url, { id, keys: JSON.parse(keys) });
  }

  async openMenu(section: string): Promise<void> {
    await this.button("Menu").click();
    await this.page.getByRole("radio", { name: section }).check();
  }

  async rename(name: string): Promise<void> {
    await this.button("Who is here").click();
    await this.page.getByLabel("Your name").fill(name);
    await this.press("Enter", "Escape");
  }

  async say(text: string): Promise<void> {
    await this.press("Shift+C");
    await this.page.getByRole("textbox", { name: "Message" }).fill(text);
    await this.press("Enter");
  }

  async openShare(): Promise<Locator> {
    await this.button("Share").click();
    return this.page.getByRole("textbox", { name: "Link" });
  }

  /** All that the browser keeps for this site. */
  stored(): Promise<string> {
    return this.page.evaluate(() => JSON.stringify(Object.entries(localStorage).sort()));
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name });
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Where the world lies on the page, and how large it is in cells. */
  async layout() {
    const box = await this.outline.boundingBox();
    const label = await this.outline.getAttribute("aria-label");
    if (!box || !label) throw new Error("the world is not shown");
    const [columns, rows] = (label.match(/\d+/g) ?? []).map(Number);
    // In a hexagonal world, each row lies half a cell further left than the one above.
    const slant = (await this.outline.getAttribute("data-hexagonal")) ? 0.5 : 0;
    const cell = box.width / (columns + slant * rows);
    const row = slant ? box.height / rows : cell;
    const middleOf = ([x, y]: Point): Point => [
      box.x + (x + 0.5 + slant * (rows - y - 0.5)) * cell,
      box.y + (y + 0.5) * row,
    ];
    return { box, columns, rows, cell, middleOf };
  }

  /** Jumps from cell to cell with a button held, as a fast hand does. */
  async drag(cells: Point[], button: Button = "left"): Promise<void> {
    await this.hold(cells, button);
    await this.page.mouse.up({ button });
  }

  /** A drag that has not ended yet. */
  async hold(cells: Point[], button: Button = "left"): Promise<void> {
    const [first, ...rest] = cells.map((await this.layout()).middleOf);
    await this.page.mouse.move(...first);
    await this.page.mouse.down({ button });
    for (const at of rest) await this.page.mouse.move(...at);
  }

  async pointAt(cell: Point): Promise<void> {
    await this.page.mouse.move(...(await this.layout()).middleOf(cell));
  }

  /** Presses a button that asks for a file, and gives it one. */
  async pick(button: string, file: Parameters<FileChooser["setFiles"]>[0]): Promise<void> {
    const picker = this.page.waitForEvent("filechooser");
    await this.button(button).click();
    await (await picker).setFiles(file);
  }

  /** Presses a button that saves a file, and reads that. */
  async download(button: string): Promise<Buffer> {
    const download = this.page.waitForEvent("download");
    await this.button(button).click();
    return readFile(await (await download).path());
  }

  /** Lets go of a file over the page. */
  async drop(name: string, bytes: Buffer): Promise<void> {
    const dataTransfer = await this.page.evaluateHandle(
      ({ name, bytes }) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([Uint8Array.from(bytes)], name));
        return transfer;
      },
      { name, bytes: [...bytes] },
    );
    await this.page.getByRole("main").dispatchEvent("drop", { dataTransfer });
  }

  /** Copies text as if from another program, and pastes it on the page. */
  async paste(text: string): Promise<void> {
    const field = await this.scratchField(text);
    await this.press("ControlOrMeta+c");
    await field.evaluate((field) => field.remove());
    await this.press("ControlOrMeta+v");
  }

  /** What another program would get by pasting. */
  async clipboard(): Promise<string> {
    const field = await this.scratchField("");
    await this.press("ControlOrMeta+v");
    return field.evaluate((field) => {
      field.remove();
      return field.value;
    });
  }

  private scratchField(text: string) {
    return this.page.evaluateHandle((value) => {
      const field = Object.assign(document.createElement("textarea"), { value });
      document.body.appendChild(field).select();
      return field;
    }, text);
  }

  async holdsPattern(): Promise<void> {
    await expect(this.page.getByRole("button", { name: "Place", exact: true })).toBeVisible();
  }

  /**
   * The cells as a screenshot shows them, told apart by the colours in the dock. Materials vary
   * their colour, and are read by the `nearest`.
   */
  async sees({ ghosts = false, nearest = false, area }: Sight = {}): Promise<Grid> {
    const colors = await this.page
      .locator(".dock .swatch")
      .evaluateAll((swatches) =>
        swatches.map(
          (swatch) => getComputedStyle(swatch).backgroundColor.match(/\d+/g)?.map(Number) ?? [],
        ),
      );
    const symbolOf = (pixel: number[]) => {
      const distances = colors.map((color) => Math.hypot(...color.map((it, at) => it - pixel[at])));
      return SYMBOLS[distances.indexOf(nearest ? Math.min(...distances) : 0)] ?? "?";
    };
    return (await this.cellColors(ghosts, area)).map((row) => row.map(symbolOf).join(""));
  }

  /** The red, green and blue in the middle of each cell, row by row. */
  async cellColors(ghosts = false, area?: Area): Promise<number[][][]> {
    const { columns, rows, middleOf } = await this.layout();
    const { data, width, channels } = await this.screenshot(ghosts);
    const ratio = await this.page.evaluate(() => devicePixelRatio);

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
    const { data, width, channels } = await this.screenshot(false);
    const lit: Point[] = [];
    for (let y = 0; y < box.height; y++) {
      for (let x = 0; x < box.width; x++) {
        const green = data[((box.y + y) * width + box.x + x) * channels + 1];
        if (green > BRIGHT) lit.push([x / cell, y / cell]);
      }
    }
    return lit;
  }

  /** Playwright's own `style` option adds an inline sheet, which the page's policy forbids. */
  private async screenshot(ghosts: boolean) {
    const style = `
      .free-area, .outline, .overview, .measures, .stage > canvas, .tooltip { visibility: hidden }
      .stage, .ghosts { opacity: 1 !important; transition: none }
      .stage > .ghosts { visibility: ${ghosts ? "visible" : "hidden"} }`;
    await this.page.evaluate((style) => {
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(style);
      document.adoptedStyleSheets.push(sheet);
    }, style);
    const picture = await this.page.screenshot();
    await this.page.evaluate(() => void document.adoptedStyleSheets.pop());
    return decode(picture);
  }

  /** Waits until the page shows the server's cells, every one. */
  async matches(world: World, generation?: number): Promise<void> {
    const compare = async () => expect(await this.sees()).toEqual(await world.cells(generation));
    await expect(compare).toPass({ timeout: 10_000 });
  }
}
