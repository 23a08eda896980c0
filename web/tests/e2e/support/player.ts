import { readFile } from "node:fs/promises";
import * as msgpack from "@msgpack/msgpack";
import { expect, type FileChooser, type Locator, type Page } from "@playwright/test";
import type { Event, Request } from "../../../src/protocol/generated";
import type { Point } from "../../../src/protocol/geometry";
import { Onlooker } from "./onlooker";
import { type Server, World } from "./server";

type Button = "left" | "middle" | "right";

/** Somebody at a page, who knows only what it shows. */
export class Player extends Onlooker {
  readonly outline: Locator;
  readonly notices: Locator;

  constructor(
    readonly page: Page,
    private readonly route = (url: string) => url,
  ) {
    super();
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

  protected evaluate<Result>(run: (text: string) => Result, text = ""): Promise<Result> {
    return this.page.evaluate(run, text);
  }

  protected capture(): Promise<Buffer> {
    return this.page.screenshot();
  }
}
