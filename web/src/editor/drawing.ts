import { batch, computed } from "@preact/signals";
import { isUndoable } from "../net/undo-gate";
import type { Event, Figure, Intent, Submit } from "../protocol/generated";
import type { GhostView } from "../view/ghost-layer";
import type { Session } from "../world/session";
import type { Step } from "../world/step";
import type { Draft } from "./draft";
import { EditQueue } from "./edit-queue";
import { fitsInRequest } from "./previewer";
import { UndoHistory } from "./undo-history";

type Side = "from" | "to";

/** The history hears of these as they are sent from here, or from their notices. */
const NOTED_ELSEWHERE: Intent["type"][] = ["draw", "redo", "rules", "configure"];

/** Sends finished figures into the trial, the draft or else the world, and takes them back. */
export class Drawing {
  readonly history: UndoHistory;
  readonly queue = new EditQueue(() =>
    this.session.toasts.warn("Too many changes are waiting for the server."),
  );
  /** What the tools draw does not go straight into the world. */
  readonly holdsBack = computed(() => !!this.session.trial.value || this.draft.isOn.value);
  /** `views` are what it looks like, if the preview does not show that. */
  onSubmit?: (intent: Intent, step: Step, views?: GhostView[]) => void;
  /** A step went into the trial. */
  onTried?: (views?: GhostView[]) => void;
  /** The cells that a step moved are at this side of the move again. */
  onMoved?: (step: Step, side: Side) => void;

  /** What to do if the server refuses a submission, by its `seq`. The outbox bounds these. */
  private readonly rollbacks = new Map<number, () => void>();

  constructor(
    private readonly session: Session,
    private readonly draft: Draft,
  ) {
    this.history = new UndoHistory(draft);
    session.listenToSubmissions((submit) => this.track(submit));
    session.listen((event) => this.receive(event));
  }

  draw(figures: Figure[]): void {
    const step = { figures, origin: this.session.origin.value };
    if (figures.length > 0) this.queue.add(() => void this.drawNow(step));
  }

  /** For a task of the queue. Tells whether the step was taken. */
  drawNow(step: Step, views?: GhostView[]): boolean {
    const trial = this.session.trial.value;
    if (trial) {
      trial.edit(step);
      this.onTried?.(views);
      return true;
    }
    if (!this.draft.isOn.value) return this.submit(step, views);
    const fits = this.history.addToDraft(step);
    if (!fits) this.session.toasts.warn("The draft has no room for that. Land it first.");
    return fits;
  }

  /** Turns the draft on, or lands it and turns it off. */
  toggleDraft(): void {
    this.queue.add(() => {
      if (!this.draft.isOn.value) this.history.startDraft();
      else if (this.land()) this.history.stopDraft();
    });
  }

  landDraft(): void {
    this.queue.add(() => void this.land());
  }

  discardDraft(): void {
    this.queue.add(() => {
      const hadSteps = this.draft.steps.value.length > 0;
      this.history.stopDraft();
      if (!hadSteps) return;
      this.session.toasts.offerUndo("discarded the draft", () => this.history.restoreDiscarded());
    });
  }

  undo(): void {
    this.queue.add(() => this.reverse("undo"));
  }

  redo(): void {
    this.queue.add(() => this.reverse("redo"));
  }

  private reverse(type: "undo" | "redo"): void {
    const { history, session } = this;
    const isUndo = type === "undo";
    if (session.trial.value) {
      const step = session.trial.value[type]();
      if (step) this.onMoved?.(step, isUndo ? "from" : "to");
      return;
    }
    const target = (isUndo ? history.undoTarget : history.redoTarget).value;
    if (target === "nothing") {
      session.toasts.warn(nothingInDraft(type));
      return;
    }
    const seq = target === "world" ? session.submit({ type }) : undefined;
    if (target === "world" && !seq) return;
    const step = history[type]();
    if (step) this.onMoved?.(step, isUndo ? "from" : "to");
    if (target === "draft") session.toasts.withdrawUndo();
    if (!seq) return;
    this.rollbacks.set(seq, () => {
      history.refused(type);
      if (step) this.onMoved?.(step, isUndo ? "to" : "from");
    });
  }

  /** Tells whether the draft is empty now. It stays if it cannot be sent, and returns if refused. */
  private land(): boolean {
    const { draft, history, session } = this;
    const [steps, figures] = [draft.steps.value, draft.figures.value];
    const restore = () => {
      history.discard(steps);
      history.restoreDiscarded();
    };
    return batch(() => {
      const step = { figures, origin: session.origin.value };
      if (figures.length > 0 && !this.submit(step, undefined, restore)) return false;
      draft.take();
      return true;
    });
  }

  /** Draws into the world, also while a draft is on. Tells whether the step was sent. */
  submit(step: Step, views?: GhostView[], onRefused?: () => void): boolean {
    const intent: Intent = { type: "draw", figures: step.figures };
    if (!fitsInRequest(step.figures)) {
      this.session.toasts.warn("That is too much to draw at once.");
      return false;
    }
    const seq = this.session.submit(intent, undefined, step.origin);
    if (!seq) return false;
    this.history.edited({ seq, step: { ...step, figures: [] } });
    this.onSubmit?.(intent, step, views);
    this.rollbacks.set(seq, () => {
      onRefused?.();
      if (!step.move) return;
      this.queue.drop();
      this.onMoved?.(step, "from");
    });
    return true;
  }

  /** Notes the edits that do not pass through here. */
  private track({ seq, intent, gesture }: Submit): void {
    if (intent.type === "undo" && gesture !== undefined) {
      this.history.forget((edit) => edit.gesture === gesture);
    } else if (isUndoable(intent) && !NOTED_ELSEWHERE.includes(intent.type)) {
      this.history.edited({ seq, gesture });
    }
  }

  private receive(event: Event): void {
    if (event.type === "refused" && event.seq !== null) {
      this.history.forget(({ seq }) => seq === event.seq);
      this.rollbacks.get(event.seq)?.();
      this.rollbacks.delete(event.seq);
    } else if (event.type === "saved") {
      for (const seq of this.rollbacks.keys()) if (seq <= event.seq) this.rollbacks.delete(seq);
    } else if (event.type === "notice" && this.session.roster.isYou(event.player)) {
      // Only the notice tells that new rules or edges made an edit.
      const isOfLaws = event.kind === "rules" || event.kind === "configured";
      if (isOfLaws && event.gesture !== null) this.history.edited({});
    }
  }
}

export function nothingInDraft(type: "undo" | "redo"): string {
  return `The draft has nothing to ${type}. Turn it off to ${type} in the world.`;
}
