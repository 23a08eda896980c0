import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { Builder, type WebDriver } from "selenium-webdriver";
import { Display } from "../../e2e/support/display";
import { freePort, stopProgram } from "../../e2e/support/programs";
import { ENGINES, type Engine } from "./engines";

const WIDTH = 1000;
const HEIGHT = 800;

/** A browser in a real window, on a display of its own. */
export interface Browser {
  driver: WebDriver;
  display: Display;
  /** The folder in which it saves files. */
  downloads: string;
}

/** Starts a browser with a new profile, and stops it and all that it needed after `use`. */
export async function withBrowser(engine: Engine, use: (browser: Browser) => Promise<void>) {
  const display = await Display.start(WIDTH, HEIGHT);
  const downloads = join(display.home, "Downloads");
  for (const folder of [downloads, join(display.home, ".config")]) mkdirSync(folder);
  writeFileSync(join(display.home, ".config/user-dirs.dirs"), `XDG_DOWNLOAD_DIR="${downloads}"\n`);
  const launch = ENGINES[engine](display);
  const port = await freePort();
  const service = spawn(launch.driver, [`--port=${port}`], {
    cwd: display.home,
    // No message bus, so that no service of the desktop is started or spoken to.
    env: {
      ...display.env,
      DBUS_SESSION_BUS_ADDRESS: "disabled:",
      NO_AT_BRIDGE: "1",
      ...launch.env,
    },
    stdio: process.env.DEBUG ? "inherit" : "ignore",
  });
  try {
    await once(service, "spawn");
    const url = `http://127.0.0.1:${port}`;
    await expect(() => fetch(`${url}/status`)).toPass();
    const driver = await new Builder()
      .disableEnvironmentOverrides()
      .usingServer(url)
      .withCapabilities(launch.capabilities)
      .build();
    try {
      await driver.manage().window().setRect({ x: 0, y: 0, width: WIDTH, height: HEIGHT });
      await use({ driver, display, downloads });
    } finally {
      await driver.quit();
    }
  } finally {
    await stopProgram(service);
    await display.stop();
  }
}
