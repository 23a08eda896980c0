import { expect, type Locator } from "@playwright/test";
import type { Player } from "./player";

interface Sentence {
  /** The label of a preset. Without one, it is 1 to 8. */
  counts?: string;
  of: string;
  to: string;
  percent: number;
}

/** A player's hands on the rule editor. */
export class RuleEditor {
  readonly dialog: Locator;
  readonly findings: Locator;
  readonly rules: Locator;

  constructor(readonly player: Player) {
    this.dialog = player.page.getByRole("dialog", { name: "Rule editor" });
    this.findings = this.dialog.getByRole("log");
    this.rules = this.dialog.getByRole("listitem", { name: /^Rule \d/ });
  }

  static async open(player: Player): Promise<RuleEditor> {
    await player.button("Edit the rules").click();
    const editor = new RuleEditor(player);
    await expect(editor.dialog).toBeVisible();
    return editor;
  }

  button(name: string): Locator {
    return this.dialog.getByRole("button", { name, exact: true });
  }

  async view(name: "Species" | "Groups" | "TOML"): Promise<void> {
    await this.dialog.getByRole("radio", { name }).check();
  }

  async choose(species: string): Promise<void> {
    await this.dialog.getByRole("navigation").getByRole("button", { name: species }).click();
  }

  async rename(name: string): Promise<void> {
    await this.dialog.getByLabel("Species name").fill(name);
  }

  async addSpecies(name: string): Promise<void> {
    await this.button("Add a species").click();
    await expect(this.dialog.getByLabel("Species name")).toBeFocused();
    await this.rename(name);
  }

  async addRule({ counts, of, to, percent }: Sentence): Promise<void> {
    await this.button("Add a rule").click();
    const rule = this.rules.last();
    await expect(rule.getByRole("button", { name: "How many" })).toBeFocused();
    if (counts) {
      await rule.getByRole("button", { name: "How many" }).click();
      await rule.getByRole("button", { name: counts }).click();
    }
    await rule.getByLabel("Kind of neighbour").selectOption(of);
    await rule.getByLabel("Becomes").selectOption(to);
    await rule.getByLabel("Chance").fill(String(percent));
  }

  /** The worked example of the guide. */
  async inventMoss(): Promise<void> {
    await this.addSpecies("moss");
    await this.dialog.getByLabel("Colour").fill("#2f9e6b");
    await this.choose("brick");
    await this.addRule({ of: "moss", to: "moss", percent: 20 });
    await this.choose("moss");
    await this.addRule({ counts: "None", of: "brick", to: "void", percent: 10 });
  }

  async apply(): Promise<void> {
    await this.button("Apply for everyone").click();
    await expect(this.dialog).toBeHidden();
  }
}
