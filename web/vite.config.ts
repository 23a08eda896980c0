import { gzipSync } from "node:zlib";
import { defineConfig, type Plugin } from "vitest/config";

/**
 * Of index.html and the scripts and styles that it names, gzipped. The aim is 120 kB in the sizes
 * that Vite prints, which are nearly 1% larger than those of Node's gzip.
 */
const MOST_FIRST_LOAD_BYTES = 119_000;

const limitFirstLoad: Plugin = {
  name: "limit-first-load",
  writeBundle(_, bundle) {
    const files = Object.values(bundle).map((file) => ({
      name: file.fileName,
      content: file.type === "chunk" ? file.code : file.source,
    }));
    const page = String(files.find(({ name }) => name === "index.html")?.content);
    const bytes = files
      .filter(({ name }) => name === "index.html" || page.includes(name))
      .reduce((sum, { content }) => sum + gzipSync(content).length, 0);
    const excess = bytes - MOST_FIRST_LOAD_BYTES;
    if (excess > 0) this.error(`The first load is ${excess} bytes too large. Load more lazily.`);
  },
};

/** Each shape of an icon has a random key, which Preact does not need and gzip cannot shrink. */
const dropIconKeys: Plugin = {
  name: "drop-icon-keys",
  apply: "build",
  transform: {
    filter: { id: /lucide-preact\/dist\/esm\/icons\// },
    handler: (code) => ({ code: code.replace(/key: "\w+"|^__iconData\.node;/gm, ""), map: null }),
  },
};

export default defineConfig({
  // So that a proxy may serve it under any path. The server adjusts the links for /w/ID.
  base: "./",
  plugins: [dropIconKeys, limitFirstLoad],
  // A browser that cannot preload modules still fetches them when they are imported.
  build: { modulePreload: { polyfill: false } },
  server: {
    // The Host header stays as it is, so that it matches the Origin that the server checks.
    proxy: { "/api": { target: "http://127.0.0.1:7878", ws: true } },
  },
  test: { include: ["tests/unit/*.test.ts"] },
});
