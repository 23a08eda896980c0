import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type {
  Area,
  Created,
  Intent,
  NewWorld,
  Role,
  WorldStatus,
} from "../../../src/protocol/generated";
import { stopProgram } from "./programs";

/** A world as text: a line for each row, `.` for empty space and `A` to `O` for species. */
export type Grid = string[];

export const ADMIN_KEY = "the-tests+admin-key";

const BINARY = process.env.LIFEPOOL_BIN ?? "../target/debug/lifepool";

export const WIDTH = 48;
export const HEIGHT = 24;

/** The real server, on a free port and with a data folder of its own. */
export class Server {
  url = "http://127.0.0.1:0";
  private readonly data = mkdtempSync(join(tmpdir(), "lifepool-"));
  private child?: ChildProcess;

  constructor(private readonly flags: string[] = []) {}

  /** After `kill`, it comes back with the same address and data. */
  async start(): Promise<void> {
    const place = ["--listen", new URL(this.url).host, "--data", this.data];
    const child = spawn(BINARY, [...place, ...this.flags], {
      env: { ...process.env, LIFEPOOL_ADMIN_KEY: ADMIN_KEY },
      stdio: ["ignore", "pipe", "ignore"],
    });
    this.child = child;
    this.url = await new Promise((resolve, reject) => {
      let output = "";
      child.stdout.on("data", (text) => {
        output += text;
        const url = /http:\/\/127\.0\.0\.1:\d+(?=\D)/.exec(output)?.[0];
        if (url) resolve(url);
      });
      child.on("error", reject);
      child.on("exit", (code) => reject(new Error(`${BINARY} exited with ${code}`)));
    });
  }

  /** A small world, paused unless asked otherwise. */
  async createWorld(settings: NewWorld = {}): Promise<World> {
    const body = { width: WIDTH, height: HEIGHT, paused: true, ...settings };
    const created = await call(
      `${this.url}/api/worlds`,
      this.flags.includes("--only-admins-create") ? ADMIN_KEY : undefined,
      body,
    );
    return new World(this.url, await created.json());
  }

  /** They run even when nobody is in them, which takes time from the tests. */
  async pauseStarters(): Promise<void> {
    const { starters } = await (await call(`${this.url}/api/worlds`)).json();
    for (const id of starters)
      await call(`${this.url}/api/worlds/${id}/intents`, ADMIN_KEY, {
        type: "pause",
        paused: true,
      });
  }

  /** While the limit is 0, each write of the server fails as on a full disk. */
  limitFileSize(bytes: 0 | "unlimited"): void {
    execFileSync("prlimit", ["--pid", String(this.child?.pid), `--fsize=${bytes}:unlimited`]);
  }

  /** Changes a byte of each edit in the journals, as a failing disk might, and starts again. */
  async damageJournals(): Promise<void> {
    // Unlike the database in use, a backup has everything in one file.
    const backup = join(this.data, "backup.db");
    execFileSync(BINARY, ["backup", "--data", this.data, backup]);
    const damaged = readFileSync(backup, "latin1").replaceAll("deed", "dead");
    await this.kill();
    for (const end of ["wal", "shm"])
      rmSync(join(this.data, `lifepool.db-${end}`), { force: true });
    writeFileSync(join(this.data, "lifepool.db"), damaged, "latin1");
    await this.start();
  }

  /** Gives it no chance to save anything. */
  async kill(): Promise<void> {
    if (this.child) await stopProgram(this.child, "SIGKILL");
  }

  async dispose(): Promise<void> {
    await this.kill();
    rmSync(this.data, { recursive: true });
  }
}

/** A world as the HTTP API shows it to its host. */
export class World {
  readonly url: string;
  readonly keys: Created["keys"];
  readonly embedUrl: string;
  readonly api: string;

  constructor(origin: string, { id, keys }: Created) {
    this.url = `${origin}/w/${id}`;
    this.embedUrl = `${origin}/embed/${id}`;
    this.api = `${origin}/api/worlds/${id}`;
    this.keys = keys;
  }

  linkFor(role: Role): string {
    return `${this.url}#key=${this.keys[role]}`;
  }

  async status(): Promise<WorldStatus> {
    return (await call(this.api, this.keys.host)).json();
  }

  async population(species: string): Promise<number> {
    return (await this.status()).population[species];
  }

  async submit(intent: Intent): Promise<void> {
    await call(`${this.api}/intents`, this.keys.host, intent);
  }

  async paste(pattern: string, at: [number, number]): Promise<void> {
    const paste = { type: "paste", pattern, at, flip: false, turns: 0, replace: false } as const;
    await this.submit({ type: "draw", figures: [paste] });
  }

  /** Fills the world, or an area, with a soup of the first species. */
  async scatter(percent: number, part?: Area): Promise<void> {
    const { width, height } = await this.status();
    const area = part ?? { x: 0, y: 0, width, height };
    await this.submit({
      type: "draw",
      figures: [{ type: "scatter", species: 1, area, percent, seed: 1 }],
    });
  }

  /** Where the cells that are not empty begin, and then the rows of their box. */
  async picture(): Promise<string> {
    return pictureOf(await this.cells());
  }

  async delete(): Promise<void> {
    await call(this.api, this.keys.host, undefined, "DELETE");
  }

  /** All of the present, unless a generation or a part is given. */
  async cells(generation?: number, part?: Area): Promise<Grid> {
    const fields = Object.entries({ generation, ...part }).filter(
      ([, value]) => value !== undefined,
    );
    const query = new URLSearchParams(fields.map(([name, value]) => [name, String(value)]));
    return gridOf(await (await call(`${this.api}/cells?${query}`, this.keys.host)).text());
  }
}

export function gridOf(rle: string): Grid {
  const [header, ...body] = rle.split("\n").filter((line) => !line.startsWith("#"));
  const [width, height] = (header.match(/\d+/g) ?? []).map(Number);
  const rows = body
    .join("")
    .replace(/(\d+)(\D)/g, (_, count, symbol) => symbol.repeat(Number(count)))
    .replace("!", "")
    .replaceAll("b", ".")
    .replaceAll("o", "A")
    .split("$");
  return Array.from({ length: height }, (_, y) => (rows[y] ?? "").padEnd(width, "."));
}

/** As `"3,5 .A./..A/AAA"`: the top left of the box around all cells, and its rows. */
export function pictureOf(grid: Grid): string {
  const isUsed = (row: string) => /[^.]/.test(row);
  const top = grid.findIndex(isUsed);
  if (top < 0) return "nothing";
  const rows = grid.slice(top, grid.findLastIndex(isUsed) + 1);
  const left = Math.min(...rows.filter(isUsed).map((row) => row.search(/[^.]/)));
  const right = Math.max(...rows.map((row) => row.replace(/\.+$/, "").length));
  return `${left},${top} ${rows.map((row) => row.slice(left, right)).join("/")}`;
}

async function call(
  url: string,
  key?: string,
  json?: object,
  method = json ? "POST" : "GET",
): Promise<Response> {
  const response = await fetch(url, {
    method,
    headers: { "Content-Type": "application/json", ...(key && { Authorization: `Bearer ${key}` }) },
    body: JSON.stringify(json),
  });
  if (!response.ok) throw new Error(`${url}: ${await response.text()}`);
  return response;
}
