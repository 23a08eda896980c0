import { type ReadonlySignal, signal } from "@preact/signals";
import type { Command } from "./command";

/** What a panel that is loaded later adds to the editor. Its functions may read signals. */
export interface Extension {
  /** The heading of its commands in the help. */
  title: string;
  /** They get a key before the commands that every world has. */
  commands?(): Command[];
  /** What Escape should do, while it has something open. */
  wayOut?(): (() => void) | undefined;
  /** Whether the dock and the digit keys offer this species. */
  offers?(species: number): boolean;
  /** A few characters beside a species in the dock, such as its price. */
  noteOn?(species: number): string | undefined;
}

/** What the keyboard and the help need of the workbench, whose code is loaded later. */
export interface WorkbenchControls {
  hasCard: ReadonlySignal<boolean>;
  closeCards(): void;
  leaveTrial(): void;
  commands(): { tryIt: Command };
  commandGroups(): Record<string, Command[]>;
  /** They get a key before all other commands. */
  trialKeys(): Command[];
}

/** The extensions of the panels that are on show. */
export class Extensions {
  private readonly all = signal<Extension[]>([]);

  add(extension: Extension, stop: AbortSignal): void {
    this.all.value = [...this.all.value, extension];
    stop.addEventListener("abort", () => {
      this.all.value = this.all.value.filter((other) => other !== extension);
    });
  }

  commandGroups(): Record<string, Command[]> {
    return Object.fromEntries(
      this.all.value.flatMap(({ title, commands }) => (commands ? [[title, commands()]] : [])),
    );
  }

  wayOut(): (() => void) | undefined {
    return this.all.value.map((it) => it.wayOut?.()).find(Boolean);
  }

  offers(species: number): boolean {
    return this.all.value.every((it) => it.offers?.(species) ?? true);
  }

  noteOn(species: number): string | undefined {
    return this.all.value.map((it) => it.noteOn?.(species)).find(Boolean);
  }
}
