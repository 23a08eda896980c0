import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import type { Created, Intent, NewWorld, WorldStatus } from "../../../src/protocol/generated";

/** A world as text: a line for each row, `.` for empty space and `A` to `O` for species. */
export type Grid = string[];

export const WIDTH = 48;
export const HEIGHT = 24;

/** The real server, on a free port. */
export class Server {
  static start(): Promise<Server> {
    const binary = process.env.LIFEPOOL_BIN ?? "../target/debug/lifepool";
    const child = spawn(binary, ["--listen", "127.0.0.1:0"], {
      stdio: ["ignore", "pipe", "ignore"],
    });
    return new Promise((resolve, reject) => {
      let output = "";
      child.stdout.on("data", (text) => {
        output += text;
        const url = /http:\/\/127\.0\.0\.1:\d+(?=\D)/.exec(output)?.[0];
        if (url) resolve(new Server(child, url));
      });
      child.on("error", reject);
      child.on("exit", (code) => reject(new Error(`${binary} exited with ${code}`)));
    });
  }

  private constructor(
    private readonly child: ChildProcess,
    readonly url: string,
  ) {}

  /** A small world, paused unless asked otherwise. */
  async createWorld(settings: NewWorld = {}): Promise<World> {
    const body = { width: WIDTH, height: HEIGHT, paused: true, ...settings };
    const created = await call(`${this.url}/api/worlds`, undefined, body);
    return new World(this.url, await created.json());
  }

  async stop(): Promise<void> {
    if (this.child.kill()) await once(this.child, "exit");
  }
}

/** A world as the HTTP API shows it to its host. */
export class World {
  readonly url: string;
  readonly keys: Created["keys"];
  private readonly api: string;

  constructor(origin: string, { id, keys }: Created) {
    this.url = `${origin}/w/${id}`;
    this.api = `${origin}/api/worlds/${id}`;
    this.keys = keys;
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

  async cells(): Promise<Grid> {
    const rle = await (await call(`${this.api}/cells`, this.keys.host)).text();
    const [header, ...body] = rle.split("\n").filter((line) => !line.startsWith("#"));
    const [width, height] = (header.match(/\d+/g) ?? []).map(Number);
    const rows = body
      .join("")
      .replace(/(\d+)(\D)/g, (_, count, symbol) => symbol.repeat(Number(count)))
      .replace("!", "")
      .split("$");
    return Array.from({ length: height }, (_, y) => (rows[y] ?? "").padEnd(width, "."));
  }
}

async function call(url: string, key?: string, json?: object): Promise<Response> {
  const response = await fetch(url, {
    method: json ? "POST" : "GET",
    headers: { "Content-Type": "application/json", ...(key && { Authorization: `Bearer ${key}` }) },
    body: JSON.stringify(json),
  });
  if (!response.ok) throw new Error(`${url}: ${await response.text()}`);
  return response;
}
