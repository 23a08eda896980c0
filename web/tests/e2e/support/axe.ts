import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import type { Player } from "./player";

export async function expectAccessible({ page }: Player, what: string): Promise<void> {
  // Text that is fading in has too little contrast.
  await page.waitForFunction(() => document.getAnimations().length === 0);
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ resultTypes: ["violations"] })
    .analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect
    .soft(
      serious.map(({ help, nodes }) => [help, nodes[0].html]),
      what,
    )
    .toEqual([]);
}
