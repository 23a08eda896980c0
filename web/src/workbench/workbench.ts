import { computed, signal } from "@preact/signals";
import type { Command } from "../commands/command";
import type { Editor } from "../editor/editor";
import type { WorkbenchControls } from "../editor/extensions";
import { type NumberQuestion, trialCommands, workbenchCommands } from "./commands";
import { Identifier } from "./identifier";
import { Trying } from "./trying";

/** The tools for building patterns: private trials, Reset, Go to, Advance and Identify. */
export class Workbench implements WorkbenchControls {
  readonly trying: Trying;
  readonly identifier: Identifier;
  readonly question = signal<NumberQuestion>();
  readonly hasCard = computed(() => !!(this.question.value ?? this.identifier.card.value));

  constructor(
    readonly editor: Editor,
    stop: AbortSignal,
  ) {
    this.trying = new Trying(editor, stop);
    this.identifier = new Identifier(editor, stop);
  }

  closeCards(): void {
    this.question.value = undefined;
    this.identifier.card.value = undefined;
  }

  leaveTrial(): void {
    this.trying.askToPutAway();
  }

  commands() {
    return workbenchCommands(this);
  }

  commandGroups(): Record<string, Command[]> {
    const inTrial = this.trialCommands();
    return {
      Workbench: Object.values(this.commands()),
      ...(inTrial.length > 0 && { "In this trial": inTrial }),
    };
  }

  /** One that is disabled still takes its key, which would otherwise act for everyone. */
  trialKeys(): Command[] {
    return this.trialCommands().map((command) =>
      command.disabled ? { ...command, disabled: false, run() {} } : command,
    );
  }

  private trialCommands(): Command[] {
    const trial = this.trying.trial.value;
    return trial ? Object.values(trialCommands(this, trial)) : [];
  }
}
