// How each browser is started through its WebDriver, without updates, telemetry or other traffic.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromium, LAN_HOST } from "../../e2e/support/chromium";
import type { Display } from "../../e2e/support/display";

interface Launch {
  /** The driver's program, which takes `--port`. It finds the browser by itself. */
  driver: string;
  env?: Record<string, string>;
  capabilities: Record<string, unknown>;
}

/** Beyond those that geckodriver sets, which end updates, telemetry and most other services. */
const QUIET_FIREFOX = {
  "browser.newtab.preload": false,
  "browser.newtabpage.enabled": false,
  "browser.region.update.enabled": false,
  "browser.region.network.url": "",
  "dom.push.connection.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.proxy.type": 0,
  "network.trr.mode": 5,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
};

export const ENGINES = {
  chromium: (): Launch => ({
    driver: "chromedriver",
    capabilities: {
      browserName: "chrome",
      "goog:chromeOptions": {
        args: [
          ...chromium.args,
          // The page then draws without WebGL, which is far quicker here. `e2e` tests with it.
          "--disable-gpu",
          "--disable-software-rasterizer",
          // It refuses to start its sandbox as root.
          ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
        ],
      },
    },
  }),

  firefox: (): Launch => ({
    driver: "geckodriver",
    // Without it, a release of Firefox ignores `services.settings.server`.
    env: { MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" },
    capabilities: {
      browserName: "firefox",
      "moz:firefoxOptions": {
        prefs: {
          ...QUIET_FIREFOX,
          "network.dns.localDomains": LAN_HOST,
          "browser.download.alwaysOpenPanel": false,
          // Each spare process takes a second to start.
          "dom.ipc.processPrelaunch.enabled": false,
        },
      },
    },
  }),

  /** WebKitGTK's MiniBrowser, which has no services of its own. */
  webkit: ({ home }: Display): Launch => {
    // It has no setting for host names, so nss_wrapper gives it a hosts file.
    const hosts = join(home, "hosts");
    writeFileSync(hosts, `127.0.0.1 ${LAN_HOST}\n`);
    return {
      driver: "WebKitWebDriver",
      env: {
        LD_PRELOAD: "libnss_wrapper.so",
        NSS_WRAPPER_HOSTS: hosts,
        WEBKIT_SKIA_ENABLE_CPU_RENDERING: "1",
      },
      capabilities: { browserName: "MiniBrowser" },
    };
  },
};

export type Engine = keyof typeof ENGINES;
