import { gzipSync } from "node:zlib";
import { test } from "../tests/e2e/support/fixtures";

test.use({ webGl: true });

test("first load", async ({ world, ada }) => {
  const files: Promise<{ path: string; bytes: number }>[] = [];
  ada.page.on("response", (response) => {
    const path = new URL(response.url()).pathname;
    if (path.startsWith("/api/")) return;
    files.push(response.body().then((body) => ({ path, bytes: gzipSync(body).length })));
  });
  await ada.join(world.url);
  await ada.page.waitForLoadState("networkidle");

  const html = await (await fetch(world.url)).text();
  let [first, later] = [0, 0];
  for (const { path, bytes } of await Promise.all(files)) {
    if (world.url.endsWith(path) || html.includes(path)) first += bytes;
    else later += bytes;
  }
  const kb = (bytes: number) => `${(bytes / 1000).toFixed(1)} KB`;
  console.log(`First load, gzipped: ${kb(first)}, and ${kb(later)} more once the world shows`);
});
