import { type ChildProcess, spawn } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Display } from "./display";
import { stopProgram } from "./programs";

const DOCK_HEIGHT = 120;

/** Somebody at the desktop app, in a real window that fills its display. */
export class Desktop {
  private app?: ChildProcess;

  constructor(private readonly display: Display) {}

  /** Returns the window's title. */
  async join(url: string): Promise<string> {
    const { display } = this;
    const binary = process.env.LIFEPOOL_CLIENT_BIN ?? "../target/debug/lifepool-client";
    // Flat cells have exactly their species' colour.
    const config = join(display.home, ".config/lifepool");
    mkdirSync(config, { recursive: true });
    writeFileSync(join(config, "client.json"), JSON.stringify({ version: 1, flat: true }));
    const env = { ...display.env, WINIT_X11_SCALE_FACTOR: "1" };
    this.app = spawn(binary, [url], { env, stdio: "inherit" });
    const window = await display.xdotool(
      "search",
      "--sync",
      "--onlyvisible",
      "--name",
      ". Lifepool$",
    );
    await display.xdotool("windowfocus", "--sync", window);
    return display.xdotool("getwindowname", window);
  }

  async press(...keys: string[]): Promise<void> {
    await this.display.xdotool("key", ...keys);
  }

  /** Across the middle of the window. */
  async drag(): Promise<void> {
    const { width, height } = this.display;
    const to = (x: number) => ["mousemove", x.toFixed(), String(height / 2)];
    const stroke = [...to(width / 3), "mousedown", "1", ...to(width / 2), "mouseup", "1"];
    await this.display.xdotool(...stroke, ...to(1));
  }

  /** How many pixels have a colour, apart from the dock at the bottom. */
  count(rgb: string): number {
    const pixels = this.display.pixels().subarray(0, -this.display.width * DOCK_HEIGHT * 4);
    const wanted = Number.parseInt(rgb.slice(1), 16);
    let count = 0;
    for (let at = 0; at < pixels.length; at += 4) if (pixels.readUIntLE(at, 3) === wanted) count++;
    return count;
  }

  async quit(): Promise<void> {
    if (this.app) await stopProgram(this.app);
  }
}
