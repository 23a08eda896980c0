import { batch, computed, signal } from "@preact/signals";
import type { Step } from "../world/step";
import type { Draft } from "./draft";

/** Of each of the two lists. Older edits can still be undone, by the server alone. */
const MOST_ENTRIES = 256;

/** Something that the player did to the shared world, which only the server can take back. */
export interface WorldEdit {
  /** Of its first submission. */
  seq?: number;
  gesture?: number;
  step?: Step;
}

type Done = { edit: WorldEdit } | { discarded: Step[] } | { draftStarted: true };
type Undone = { edit: WorldEdit } | { step: Step };

/** What an undo or a redo acts on. */
export type UndoTarget = "draft" | "world" | "nothing";

/** Puts the player's edits of the world and of the draft in one order, for undo and redo. */
export class UndoHistory {
  /** The latest last. The draft's own steps come after all of these. */
  private readonly done = signal<Done[]>([]);
  private readonly undone = signal<Undone[]>([]);

  /** The draft that an undo would bring back. */
  readonly discarded = computed(() => {
    if (this.draft.steps.value.length > 0) return undefined;
    const last = this.done.value.findLast((entry) => !("draftStarted" in entry));
    return last && "discarded" in last ? last.discarded : undefined;
  });

  /** While a draft is on, neither reaches what was done to the world before it. */
  readonly undoTarget = computed<UndoTarget>(() => {
    if (this.draft.steps.value.length > 0 || this.discarded.value) return "draft";
    const last = this.done.value.at(-1);
    return this.draft.isOn.value && !(last && "edit" in last) ? "nothing" : "world";
  });

  readonly redoTarget = computed<UndoTarget>(() => {
    if (!this.draft.isOn.value) return "world";
    const last = this.undone.value.at(-1);
    if (!last) return "nothing";
    return "step" in last ? "draft" : "world";
  });

  constructor(private readonly draft: Draft) {}

  startDraft(): void {
    batch(() => {
      this.draft.isOn.value = true;
      this.undone.value = [];
      this.remember({ draftStarted: true });
    });
  }

  /** What the draft still holds is discarded. */
  stopDraft(): void {
    batch(() => {
      this.discard(this.draft.take());
      this.draft.isOn.value = false;
      this.done.value = this.done.value.filter((entry) => !("draftStarted" in entry));
      this.undone.value = this.undone.value.filter((entry) => "edit" in entry);
    });
  }

  /** Keeps steps that have left the draft, for the next undo to bring back. */
  discard(steps: Step[]): void {
    if (steps.length > 0) this.remember({ discarded: steps });
  }

  /** Brings back the latest discarded draft, ahead of what has been drafted since. */
  restoreDiscarded(): void {
    const last = this.done.value.findLast((entry) => "discarded" in entry);
    if (!last) return;
    batch(() => {
      this.done.value = this.done.value.filter((entry) => entry !== last);
      this.draft.steps.value = [...last.discarded, ...this.draft.steps.value];
      this.startDraft();
    });
  }

  /** Tells whether the draft had room. */
  addToDraft(step: Step): boolean {
    const fits = this.draft.add(step);
    if (fits) this.undone.value = [];
    return fits;
  }

  /** The pieces of one gesture are one edit. */
  edited(edit: WorldEdit): void {
    const last = this.done.value.at(-1);
    if (edit.gesture !== undefined && last && editIn(last)?.gesture === edit.gesture) return;
    this.remember({ edit });
    this.undone.value = [];
  }

  /** Forgets an edit that was refused or called off, and returns it. */
  forget(matches: (edit: WorldEdit) => boolean): WorldEdit | undefined {
    const entry = this.done.value.findLast((entry) => "edit" in entry && matches(entry.edit));
    if (entry) this.done.value = this.done.value.filter((other) => other !== entry);
    return entry && editIn(entry);
  }

  /** Returns the step that goes, if that is known. Asking the server is the caller's part. */
  undo(): Step | undefined {
    if (this.undoTarget.value === "nothing") return undefined;
    if (this.discarded.value) {
      this.restoreDiscarded();
      return undefined;
    }
    const step = this.draft.dropLast();
    const entry: Undone = step ? { step } : { edit: this.forget(() => true) ?? {} };
    this.undone.value = [...this.undone.value, entry].slice(-MOST_ENTRIES);
    return "edit" in entry ? entry.edit.step : step;
  }

  /** Returns the step that comes back, if that is known. */
  redo(): Step | undefined {
    if (this.redoTarget.value === "nothing") return undefined;
    const entry = this.undone.value.at(-1) ?? { edit: {} };
    this.undone.value = this.undone.value.slice(0, -1);
    if ("step" in entry) return this.draft.add(entry.step) ? entry.step : undefined;
    this.remember(entry);
    return entry.edit.step;
  }

  /** The server refused the latest undo or redo, so its edit is as it was. */
  refused(type: "undo" | "redo"): void {
    const last = this.undone.value.at(-1);
    if (type === "redo") {
      const edit = this.forget(() => true);
      if (edit?.seq) this.undone.value = [...this.undone.value, { edit }];
    } else if (last && "edit" in last) {
      this.undone.value = this.undone.value.slice(0, -1);
      if (last.edit.seq) this.remember(last);
    }
  }

  private remember(entry: Done): void {
    this.done.value = [...this.done.value, entry].slice(-MOST_ENTRIES);
  }
}

function editIn(entry: Done): WorldEdit | undefined {
  return "edit" in entry ? entry.edit : undefined;
}
