import { defineConfig } from "@playwright/test";
import { chromium } from "./tests/e2e/support/chromium";

export default defineConfig({
  testDir: "tests/e2e",
  // Without a GPU, one browser keeps two cores busy.
  workers: 1,
  reporter: "list",
  expect: { timeout: 10_000 },
  use: { viewport: { width: 900, height: 600 }, launchOptions: chromium },
});
