import { defineConfig } from "vitest/config";

export default defineConfig({
  // So that a proxy may serve it under any path. The server adjusts the links for /w/ID.
  base: "./",
  server: {
    // The Host header stays as it is, so that it matches the Origin that the server checks.
    proxy: { "/api": { target: "http://127.0.0.1:7878", ws: true } },
  },
  test: { include: ["tests/unit/*.test.ts"] },
});
