import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const WIDTH = 1280;
const HEIGHT = 800;

/** Somebody at the desktop app, in a real window on a display of its own. */
export class Desktop {
  private readonly folder = mkdtempSync(join(tmpdir(), "lifepool-desktop-"));
  private readonly children: ChildProcess[] = [];
  private env = {};

  /** Returns the window's title. */
  async join(url: string): Promise<string> {
    const screen = ["-screen", "0", `${WIDTH}x${HEIGHT}x24`, "-fbdir", this.folder];
    const display = spawn("Xvfb", ["-displayfd", "1", "-nolisten", "tcp", ...screen]);
    this.children.push(display);
    const [number] = await once(display.stdout, "data");
    const DISPLAY = `:${String(number).trim()}`;
    this.env = { PATH: process.env.PATH, HOME: this.folder, DISPLAY, WINIT_X11_SCALE_FACTOR: "1" };

    const binary = process.env.LIFEPOOL_CLIENT_BIN ?? "../target/debug/lifepool-client";
    this.children.unshift(spawn(binary, [url], { env: this.env, stdio: "inherit" }));
    const window = this.do("search", "--sync", "--onlyvisible", "--name", ". Lifepool$");
    this.do("windowfocus", "--sync", window);
    return this.do("getwindowname", window);
  }

  press(...keys: string[]): void {
    this.do("key", ...keys);
  }

  /** Across the middle of the window. */
  drag(): void {
    const to = (x: number) => ["mousemove", x.toFixed(), String(HEIGHT / 2)];
    this.do(...to(WIDTH / 3), "mousedown", "1", ...to(WIDTH / 2), "mouseup", "1", ...to(1));
  }

  /** How many pixels have a colour, apart from the dock at the bottom. */
  count(rgb: string): number {
    // An XWD file ends with its pixels.
    const file = readFileSync(join(this.folder, "Xvfb_screen0"));
    const pixels = file.subarray(file.length - WIDTH * HEIGHT * 4, file.length - WIDTH * 120 * 4);
    const wanted = Number.parseInt(rgb.slice(1), 16);
    let count = 0;
    for (let at = 0; at < pixels.length; at += 4) if (pixels.readUIntLE(at, 3) === wanted) count++;
    return count;
  }

  async quit(): Promise<void> {
    for (const child of this.children) if (child.kill()) await once(child, "exit");
    rmSync(this.folder, { recursive: true });
  }

  private do(...command: string[]): string {
    const options = { env: this.env, encoding: "utf8", timeout: 30_000 } as const;
    return execFileSync("xdotool", command, options).trim();
  }
}
