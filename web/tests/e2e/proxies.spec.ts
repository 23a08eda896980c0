import { encode } from "@msgpack/msgpack";
import { expect, type Page } from "@playwright/test";
import { path, test } from "./support/fixtures";
import { IDLE_SECONDS, LOGIN, Proxies } from "./support/proxies";

test.use({ ignoreHTTPSErrors: true });

/** A socket that says nothing more than it is given, as in a hidden tab whose timers stand still. */
function quietSocket(page: Page, message: number[]) {
  return page.evaluateHandle((message) => {
    const world = location.pathname.replace("/w/", "/api/worlds/");
    const socket = new WebSocket(`wss://${location.host}${world}/ws`);
    socket.onopen = () => message.length > 0 && socket.send(Uint8Array.from(message));
    return socket;
  }, message);
}

test("players behind nginx and Caddy share a world, and outlast the idle timeout", async ({
  serve,
  ada,
  ben,
  request,
}) => {
  test.setTimeout((120 + 2 * IDLE_SECONDS) * 1000);
  const server = await serve("--trusted-proxy", "127.0.0.1", "--hello-seconds", "600");
  const world = await server.createWorld();
  const proxies = new Proxies(new URL(server.url).host);
  try {
    const origins = [await proxies.nginx(), await proxies.caddy()];
    for (const origin of origins) {
      await expect(async () => expect(await request.get(`${origin}/healthz`)).toBeOK()).toPass();
      expect((await request.get(`${origin}/metrics`)).status()).toBe(404);
    }
    const [behindNginx, behindCaddy] = origins.map((origin) =>
      world.url.replace(server.url, origin),
    );
    await Promise.all([ada.join(behindNginx), ben.join(behindCaddy)]);

    const hello = [...encode({ type: "hello", version: 1 })];
    const quiet = [await quietSocket(ada.page, hello), await quietSocket(ben.page, hello)];
    // Nothing is sent before a hello, so this one shows when the proxy's timeout has run out.
    const dropped = await quietSocket(ada.page, []);
    await ada.page.waitForFunction((socket) => socket.readyState === WebSocket.CLOSED, dropped, {
      polling: 500,
    });
    for (const socket of quiet) expect(await socket.evaluate((it) => it.readyState)).toBe(1);

    for (const [index, player] of [ada, ben].entries()) {
      await player.press("5");
      await player.drag(path(`4,${4 + 8 * index} 40,${4 + 8 * index}`));
      const write = () => fetch("/api/worlds", { method: "POST" }).then(({ status }) => status);
      expect(await player.page.evaluate(write)).toBe(201);
    }
    await expect.poll(() => world.population("brick")).toBe(2 * (37 * 3 + 2));
    await Promise.all([ada.matches(world), ben.matches(world)]);
  } finally {
    await proxies.stop();
  }
});

for (const proxy of ["nginx", "caddy"] as const) {
  test(`it works under a path and behind a password (${proxy})`, async ({
    server,
    ada,
    request,
  }) => {
    const proxies = new Proxies(new URL(server.url).host);
    try {
      const origin = await proxies[proxy]("path");
      const statusOf = async (path: string) => (await request.get(origin + path)).status();
      await expect(async () => expect(await statusOf("/life/healthz")).toBe(401)).toPass();
      const failed: string[] = [];
      ada.page.on("response", (it) => it.status() >= 400 && failed.push(it.url()));
      // The password is given once, as a person does. Playwright's own would answer every prompt.
      const withPassword = origin.replace("//", `//${LOGIN.username}:${LOGIN.password}@`);
      await ada.page.goto(`${withPassword}/life/#kept`, { waitUntil: "commit" });
      await ada.button("New world").click();
      await expect(ada.button("Create world")).toBeVisible();
      expect(await ada.page.evaluate(() => document.URL)).toBe(`${origin}/life/#kept`);
      await ada.page.goto(`${origin}/life`);
      await ada.button("New world").click();
      await ada.page.getByLabel("Private").check();
      await ada.button("Create world").click();
      await ada.isLive();
      const address = ada.page.url();
      expect(address).toMatch(new RegExp(`^${origin}/life/w/\\w+$`));

      await ada.page.reload();
      await expect(await ada.openShare()).toHaveValue(new RegExp(`^${address}#key=\\w+$`));
      await expect(ada.page.getByRole("radio", { name: "Host" })).toBeVisible();
      await expect(ada.page.getByRole("img", { name: "QR code" })).toBeVisible();
      await expect(ada.page.locator("link[rel=icon]")).toHaveAttribute("href", "/life/favicon.svg");
      const embed = /src="(.+?)"/.exec(await ada.page.getByLabel("Embed code").inputValue());
      await ada.join(embed?.[1] ?? "");
      await expect(ada.page.getByRole("link")).toHaveAttribute("href", /^\/life\/w\//);
      expect(failed.filter((url) => url !== `${origin}/life/`)).toEqual([]);
      const names = await ada.page.evaluate(() => Object.keys(localStorage));
      expect(names.filter((name) => !name.startsWith("lifepool(/life/)/"))).toEqual([]);

      // A key that the server refuses must not make the browser forget the proxy's password.
      await ada.page.goto(`${origin}/life/admin#key=wrong`);
      await expect(ada.page.getByRole("alert")).toContainText("not this server's admin key");
      const metrics = () => fetch("metrics").then(({ status }) => status);
      await ada.join(address);
      await ada.page.getByRole("link", { name: "All worlds" }).click();
      expect(await ada.page.evaluate(metrics)).toBe(404);
    } finally {
      await proxies.stop();
    }
  });
}
