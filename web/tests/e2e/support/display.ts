import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { encode } from "fast-png";
import { stopProgram } from "./programs";

/** An X server with its own screen, keyboard and clipboard, and an empty home folder. */
export class Display {
  /** For the programs that run on it. */
  readonly env: Record<string, string>;

  private constructor(
    private readonly server: ChildProcess,
    name: string,
    readonly home: string,
    readonly width: number,
    readonly height: number,
  ) {
    this.env = { PATH: process.env.PATH ?? "", HOME: home, TMPDIR: home, DISPLAY: name };
  }

  static async start(width: number, height: number): Promise<Display> {
    const home = mkdtempSync(join(tmpdir(), "lifepool-display-"));
    const screen = ["-screen", "0", `${width}x${height}x24`, "-fbdir", home];
    // It would otherwise restart whenever its last client leaves, and turn the next one away.
    const flags = ["-displayfd", "1", "-nolisten", "tcp", "-noreset", ...screen];
    const server = spawn("Xvfb", flags, { stdio: ["ignore", "pipe", "ignore"] });
    await once(server, "spawn");
    const [number] = await once(server.stdout, "data");
    return new Display(server, `:${String(number).trim()}`, home, width, height);
  }

  async xdotool(...command: string[]): Promise<string> {
    return (await this.run("xdotool", command)).trim();
  }

  /** What another program gets by pasting. Nothing while the clipboard is empty. */
  clipboard(): Promise<string | undefined> {
    return this.run("xclip", ["-selection", "clipboard", "-out"]).catch(() => undefined);
  }

  /** Copies text in another program, which stays until something else is copied. */
  async copy(text: string): Promise<void> {
    const xclip = spawn("xclip", ["-selection", "clipboard", "-in"], {
      env: this.env,
      stdio: ["pipe", "ignore", "inherit"],
    });
    xclip.stdin.end(text);
    await once(xclip, "exit");
  }

  /** Four bytes for each pixel: blue, green, red and one that is unused. */
  pixels(): Buffer {
    // An XWD file ends with its pixels.
    return readFileSync(join(this.home, "Xvfb_screen0")).subarray(-this.width * this.height * 4);
  }

  /** The whole screen as a PNG file, with the browser's own bars and dialogs. */
  screenshot(): Uint8Array {
    const pixels = this.pixels();
    const data = new Uint8Array(this.width * this.height * 3);
    for (let at = 0; at < data.length; at++)
      data[at] = pixels[Math.floor(at / 3) * 4 + 2 - (at % 3)];
    return encode({ width: this.width, height: this.height, channels: 3, data });
  }

  async stop(): Promise<void> {
    await stopProgram(this.server);
    rmSync(this.home, { recursive: true, maxRetries: 5 });
  }

  private async run(program: string, flags: string[]): Promise<string> {
    return (await promisify(execFile)(program, flags, { env: this.env, timeout: 60_000 })).stdout;
  }
}
