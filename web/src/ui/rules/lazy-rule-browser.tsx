import { lazy } from "../common/lazy";

export const RuleBrowser = lazy(async () => (await import("./rule-browser")).RuleBrowser);

export const WorldRuleBrowser = lazy(
  async () => (await import("./world-rule-browser")).WorldRuleBrowser,
);
