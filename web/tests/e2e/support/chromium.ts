import { findProgram } from "./programs";

/** Leads to loopback, but unlike `localhost` is no secure context, just as a LAN address is not. */
export const LAN_HOST = "lifepool.test";

// The headless shell opens a page much sooner than a whole browser does.
const installed = findProgram(
  "chromium-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
);

/** With no path, Playwright uses its own browser. */
export const chromium = {
  executablePath: process.env.CHROMIUM || installed,
  args: [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    "--no-proxy-server",
    // Despite the flags above, the whole browser would still call its maker's services.
    `--host-resolver-rules=MAP ${LAN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1`,
  ],
};
