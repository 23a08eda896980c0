import { type BrowserContext, test as base, expect } from "@playwright/test";
import { PROMPTS } from "../../../src/guide/prompts";
import type { Point } from "../../../src/protocol/geometry";
import { Cable } from "./cable";
import { Player } from "./player";
import { Server, type World } from "./server";

interface Fixtures {
  /** Small, empty and paused, with the classic rules. */
  world: World;
  /** Two players, each with a browser profile of their own. */
  ada: Player;
  ben: Player;
  cable: Cable;
  /** Of both players' link to the server. `ROUND_TRIP_MS` sets it for all tests. */
  roundTripMs: number;
  /** For tests of what is drawn. The rest take the 2D canvas, which is far quicker without a GPU. */
  webGl: boolean;
  /** Flat cells are what `sees` can read, and are faster to draw without a GPU. */
  materials: boolean;
  /** Both players see the prompts and only the basic tools. Otherwise they have been here before. */
  newcomers: boolean;
  /** Starts one more server, with flags of its own. */
  serve: (...flags: string[]) => Promise<Server>;
}

export const test = base.extend<Fixtures, { server: Server }>({
  server: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads dependencies from the pattern
    async ({}, use) => {
      const server = new Server();
      await server.start();
      await server.pauseStarters();
      await use(server);
      await server.dispose();
    },
    { scope: "worker" },
  ],
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads dependencies from the pattern
  serve: async ({}, use) => {
    const servers: Server[] = [];
    await use(async (...flags) => {
      const server = new Server(flags);
      servers.push(server);
      await server.start();
      return server;
    });
    for (const server of servers) await server.dispose();
  },
  world: async ({ server }, use) => use(await server.createWorld()),
  roundTripMs: [Number(process.env.ROUND_TRIP_MS ?? 0), { option: true }],
  webGl: [false, { option: true }],
  materials: [false, { option: true }],
  newcomers: [false, { option: true }],
  ada: ({ context, cable, roundTripMs, webGl, materials, newcomers }, use) =>
    play(context, roundTripMs > 0 && cable, { webGl, materials, newcomers }, use),
  ben: async ({ browser, cable, roundTripMs, webGl, materials, newcomers }, use) => {
    const context = await browser.newContext();
    await play(context, roundTripMs > 0 && cable, { webGl, materials, newcomers }, use);
    await context.close();
  },
  cable: async ({ server, roundTripMs }, use) => {
    const cable = new Cable(Number(new URL(server.url).port), roundTripMs);
    await cable.plugIn();
    await use(cable);
    cable.unplug();
  },
});

async function play(
  context: BrowserContext,
  link: Cable | false,
  { webGl, materials, newcomers }: Pick<Fixtures, "webGl" | "materials" | "newcomers">,
  use: (player: Player) => Promise<void>,
) {
  await context.addInitScript(() => {
    addEventListener("securitypolicyviolation", ({ violatedDirective, blockedURI }) => {
      throw new Error(`CSP: ${violatedDirective} blocked ${blockedURI}`);
    });
    // A test makes two separate clicks faster than a person can. Each begins with a move, so this
    // keeps the page from taking them for one double click, as it does when somebody types.
    addEventListener("pointermove", () => dispatchEvent(new Event("beforeinput")));
  });
  if (!materials) await context.addInitScript(chooseFlatCells);
  if (!newcomers)
    await context.addInitScript(assumeStored, { prompts: PROMPTS, "all-tools": true });
  const page = await context.newPage();
  const errors: Error[] = [];
  page.on("pageerror", (error) => errors.push(error));
  const player = new Player(page, (url) => (link ? link.route(url) : url));
  if (!webGl) await player.hasNoWebGl();
  await use(player);
  expect(errors).toEqual([]);
}

/** Runs in the page. It also chooses for servers under a path, whose storage has another prefix. */
function chooseFlatCells() {
  const { getItem } = Storage.prototype;
  Storage.prototype.getItem = function (name) {
    const value = getItem.call(this, name);
    if (!name.endsWith("/sight")) return value;
    return JSON.stringify({ flat: true, ...JSON.parse(value ?? "{}") });
  };
}

/** Runs in the page. These values hold under any prefix, until the page stores its own. */
function assumeStored(values: Record<string, unknown>) {
  const { getItem } = Storage.prototype;
  Storage.prototype.getItem = function (name) {
    return getItem.call(this, name) ?? JSON.stringify(values[name.split("/").at(-1) ?? ""]) ?? null;
  };
}

/** Points written as `"1,2 3,4"`. */
export function path(points: string): Point[] {
  return points.split(" ").map((point) => point.split(",").map(Number) as Point);
}

/** Paints a stripe of each classic species across the world, and lets them mingle. */
export async function populate(world: World): Promise<void> {
  const { width, height } = await world.status();
  for (let species = 1; species <= 6; species++) {
    const y = Math.floor((species * height) / 7);
    const points = path(`0,${y} ${width - 1},${height - y}`);
    await world.submit({ type: "paint", species, points, size: 2 });
  }
  await world.submit({ type: "step", generations: 2 });
}
