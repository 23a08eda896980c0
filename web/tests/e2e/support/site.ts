import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { test as base } from "./fixtures";

/** Adds `publish`, which serves a page from another origin and gives its address. */
export const test = base.extend<{ publish: (html: string) => string }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads dependencies from the pattern
  publish: async ({}, use) => {
    const pages: string[] = [];
    const site = createServer(({ url = "" }, response) => {
      response.setHeader("Content-Type", "text/html");
      response.end(`<!doctype html>${pages[Number(url.slice(1))] ?? ""}`);
    });
    await once(site.listen(0, "127.0.0.1"), "listening");
    const { port } = site.address() as AddressInfo;
    await use((html) => `http://127.0.0.1:${port}/${pages.push(html) - 1}`);
    site.close().closeAllConnections();
  },
});
