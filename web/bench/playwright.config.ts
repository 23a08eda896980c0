import { defineConfig } from "@playwright/test";
import { chromium } from "../tests/e2e/support/chromium";

process.env.LIFEPOOL_BIN ??= "../target/release/lifepool";

export default defineConfig({
  testMatch: "*.bench.ts",
  outputDir: "../test-results/bench",
  workers: 1,
  reporter: "list",
  timeout: 300_000,
  use: { launchOptions: chromium },
});
