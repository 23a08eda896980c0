import { defineConfig } from "@playwright/test";
import { ENGINES } from "./tests/browsers/support/engines";
import { chromium } from "./tests/e2e/support/chromium";

/** Other tests keep the machine busy meanwhile. Only a test that fails waits this long. */
const PATIENCE_MS = 30_000;

export default defineConfig({
  // Without a GPU, one browser keeps more than one core busy.
  workers: 2,
  reporter: "list",
  timeout: 4 * PATIENCE_MS,
  expect: { timeout: PATIENCE_MS, toPass: { timeout: PATIENCE_MS } },
  use: { viewport: { width: 900, height: 600 }, launchOptions: chromium },
  projects: [
    ...Object.keys(ENGINES).map((name) => ({ name, testDir: "tests/browsers" })),
    {
      name: "e2e",
      testDir: "tests/e2e",
      // Each test starts with an empty cache, and a debug server is slow to compress the page.
      use: { extraHTTPHeaders: { "Accept-Encoding": "identity" } },
    },
  ],
});
