import { writeFile } from "node:fs/promises";
import type { TestInfo } from "@playwright/test";
import { test as base } from "../../e2e/support/fixtures";
import { type Browser, withBrowser } from "./browser";
import type { Engine } from "./engines";
import { Visitor } from "./visitor";

/** Starting a browser takes far longer than a step of a test. */
const PER_WORKER = { scope: "worker", timeout: 120_000 } as const;

/** Two newcomers, each at a computer of their own. The project's name says with which browser. */
export const test = base.extend<
  { host: Visitor; guest: Visitor },
  { hostBrowser: Browser; guestBrowser: Browser }
>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads dependencies from the pattern
  hostBrowser: [({}, use, { project }) => withBrowser(project.name as Engine, use), PER_WORKER],
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads dependencies from the pattern
  guestBrowser: [({}, use, { project }) => withBrowser(project.name as Engine, use), PER_WORKER],
  host: ({ hostBrowser }, use, info) => visit(hostBrowser, "host", use, info),
  guest: ({ guestBrowser }, use, info) => visit(guestBrowser, "guest", use, info),
});

async function visit(
  browser: Browser,
  name: string,
  use: (visitor: Visitor) => Promise<void>,
  info: TestInfo,
) {
  const visitor = new Visitor(browser);
  await use(visitor);
  if (info.status !== info.expectedStatus) {
    await writeFile(info.outputPath(`${name}.png`), browser.display.screenshot());
  }
  await visitor.leave();
}
