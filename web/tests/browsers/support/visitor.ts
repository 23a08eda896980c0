import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { decode } from "fast-png";
import jsQR from "jsqr";
import { By, Key, type WebDriver, type WebElement } from "selenium-webdriver";
import type { Point } from "../../../src/protocol/geometry";
import type { Display } from "../../e2e/support/display";
import { Onlooker } from "../../e2e/support/onlooker";
import { pictureOf, type Server, World } from "../../e2e/support/server";
import type { Browser } from "./browser";

const WORLD = '[role=img][aria-label^="The world"]';

/** Runs in the page. A name that is equal wins over one that only begins so. */
function findControl(name: string): Element | undefined {
  const top = [...document.querySelectorAll("dialog:modal")].at(-1) ?? document;
  const controls = [...top.querySelectorAll("button, a, label, input, textarea")].filter(
    (it) => it.checkVisibility() && !it.matches(":disabled, [aria-disabled=true]"),
  );
  const nameOf = (it: Element) => (it.ariaLabel ?? it.textContent).trim();
  return (
    controls.find((it) => nameOf(it) === name) ?? controls.find((it) => nameOf(it).startsWith(name))
  );
}

/** Runs in the page. Brings an element into view, and tells whether it then stays in its place. */
async function comesToRest(element: Element): Promise<boolean> {
  element.scrollIntoView({ block: "nearest", behavior: "instant" });
  const place = () => JSON.stringify(element.getBoundingClientRect());
  const before = place();
  for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
  return place() === before;
}

/** Runs in the page. WebDriver itself tells of no errors. */
function recordErrors() {
  const record = (error: unknown) => {
    sessionStorage.errors = `${sessionStorage.errors ?? ""}${error}\n`;
  };
  addEventListener("error", ({ message }) => record(message));
  addEventListener("unhandledrejection", ({ reason }) => record(reason));
  addEventListener("securitypolicyviolation", (it) => record(`CSP: ${it.violatedDirective}`));
}

/** A newcomer at a browser that WebDriver drives. */
export class Visitor extends Onlooker {
  readonly driver: WebDriver;
  readonly display: Display;
  private readonly downloads: string;

  constructor({ driver, display, downloads }: Browser) {
    super();
    this.driver = driver;
    this.display = display;
    this.downloads = downloads;
  }

  async open(url: string): Promise<void> {
    await this.leave();
    await this.driver.get(url);
    await this.evaluate(recordErrors);
  }

  /** Fails if the page has had an error. The site forgets this visitor. */
  async leave(): Promise<void> {
    if (!(await this.driver.getCurrentUrl()).startsWith("http")) return;
    const errors = await this.evaluate(() => {
      const { errors = "" } = sessionStorage;
      localStorage.clear();
      sessionStorage.clear();
      return errors;
    });
    await this.driver.get("about:blank");
    expect(errors).toBe("");
  }

  async join(url: string): Promise<void> {
    await this.open(url);
    await this.isLive();
  }

  async isLive(): Promise<void> {
    await this.find("main[data-status=live]");
  }

  /** Waits for the world that the page has made, and whose host it is. */
  async arrives(server: Server): Promise<World> {
    await this.isLive();
    const id = (await this.driver.getCurrentUrl()).split("/w/")[1];
    const keys = await this.evaluate((id) => localStorage[`lifepool/keys/${id}`], id);
    return new World(server.url, { id, keys: JSON.parse(keys) });
  }

  find(selector: string): Promise<WebElement> {
    return eventually(() => this.driver.findElement(By.css(selector)));
  }

  /** Waits for a button, link or field that can be used. */
  control(name: string): Promise<WebElement> {
    return eventually(() => this.controlNow(name));
  }

  async click(...names: string[]): Promise<void> {
    for (const name of names) {
      // The page may still move or replace a control, and WebDriver does not wait for that.
      await eventually(async () => {
        const control = await this.controlNow(name);
        if (!(await this.driver.executeScript(comesToRest, control)))
          throw new Error(`"${name}" keeps moving.`);
        await control.click();
      });
    }
  }

  /** Waits until the page shows these words. */
  async reads(words: string | RegExp): Promise<void> {
    // biome-ignore lint/performance/useDomNodeTextContent: hidden text must not count
    await expect.poll(() => this.evaluate(() => document.body.innerText)).toMatch(words);
  }

  /** What the open Share dialog offers. */
  async sharedLink(): Promise<string> {
    return (await this.control("Link")).getProperty("value");
  }

  async type(text: string): Promise<void> {
    await this.driver.actions().sendKeys(text).perform();
  }

  async pressControl(key: string): Promise<void> {
    await this.driver.actions().keyDown(Key.CONTROL).sendKeys(key).keyUp(Key.CONTROL).perform();
  }

  async drag(cells: Point[]): Promise<void> {
    // The world makes room for a panel a frame after that has appeared.
    await eventually(async () => {
      const outline = await this.driver.findElement(By.css(WORLD));
      expect(await this.driver.executeScript(comesToRest, outline)).toBe(true);
    });
    const [first, ...rest] = cells
      .map((await this.layout()).middleOf)
      .map(([x, y]) => ({ x: Math.round(x), y: Math.round(y), duration: 0 }));
    const actions = this.driver.actions().move(first).press();
    for (const at of rest) actions.move(at);
    await actions.release().perform();
  }

  /** Waits until a screenshot shows these cells, written as `pictureOf` does. */
  async seesPicture(picture: string): Promise<void> {
    await expect.poll(async () => pictureOf(await this.sees({ nearest: true }))).toBe(picture);
  }

  /** Reads the QR code on the screen as a camera would, with a decoder that the page does not use. */
  scanScreen(): Promise<string> {
    return eventually(async () => {
      const { data, width, height, channels } = decode(await this.capture());
      const rgba = new Uint8ClampedArray(width * height * 4).map(
        (_, at) => data[(at >> 2) * channels + Math.min(at & 3, 2)],
      );
      const code = jsQR(rgba, width, height, { inversionAttempts: "dontInvert" });
      if (!code) throw new Error("There is no QR code on the screen.");
      return code.data;
    });
  }

  /** Presses a button that saves a file, and reads that from the disk. */
  async download(button: string, ending: string): Promise<Buffer> {
    await this.click(button);
    const folder = this.downloads;
    return eventually(async () => {
      // A browser writes under another name first, and may reserve this one with an empty file.
      const names = readdirSync(folder);
      expect(names).toEqual([expect.stringMatching(`\\${ending}$`)]);
      const bytes = readFileSync(join(folder, names[0]));
      expect(bytes.length).toBeGreaterThan(0);
      rmSync(join(folder, names[0]));
      return bytes;
    });
  }

  /** Presses a button that asks for a file. WebDriver takes the place of the system's picker. */
  async pick(button: string, name: string, bytes: Buffer): Promise<void> {
    const file = join(this.display.home, name);
    writeFileSync(file, bytes);
    await this.evaluate(() =>
      addEventListener("click", (event) => {
        if ((event.target as Element).matches("[type=file]")) event.preventDefault();
      }),
    );
    await this.click(button);
    await (await this.find("[type=file]")).sendKeys(file);
  }

  evaluate<Result>(run: (text: string) => Result, text = ""): Promise<Result> {
    return this.driver.executeScript(run, text);
  }

  async capture(): Promise<Buffer> {
    return Buffer.from(await this.driver.takeScreenshot(), "base64");
  }

  private async controlNow(name: string): Promise<WebElement> {
    const control = await this.driver.executeScript<WebElement | null>(findControl, name);
    if (!control) throw new Error(`No control is called "${name}".`);
    return control;
  }
}

async function eventually<Result>(attempt: () => Promise<Result>): Promise<Result> {
  let result: Result | undefined;
  await expect(async () => (result = await attempt())).toPass({ intervals: [50, 100, 250] });
  return result as Result;
}
