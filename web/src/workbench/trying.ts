import { batch, computed, signal, untracked } from "@preact/signals";
import { guardLeaving } from "../browser/route";
import { effectUntil } from "../browser/until";
import type { Editor } from "../editor/editor";
import { hand } from "../editor/tools/hand";
import { runExperiment } from "../net/experiments";
import type { Area, Figure } from "../protocol/generated";
import { shiftBetween, shiftedFigure } from "../protocol/origin";
import { EMPTY_SPACE } from "../protocol/planes";
import type { Step } from "../world/step";
import { pastable } from "./pastable";
import { Trial } from "./trial";
import { TrialRunner } from "./trial-runner";

/** A trial, and what it was made of. */
interface Begun {
  trial: Trial;
  /** The world's generation at its start. */
  from: number;
  /** What landing erases first: the selection that it took, and what the draft erases. */
  erasures: Step;
  /** Gives the player back what they held. */
  giveBack(): void;
}

/** Starts a trial from what the player holds, and lands it or puts it away. */
export class Trying {
  /** While the player is asked whether to discard the trial, what a yes does. */
  readonly discard = signal<() => void>();
  private readonly begun = signal<Begun>();
  readonly trial = computed(() => this.begun.value?.trial);

  /** The parts of the world that landing would empty. */
  readonly replaced = computed(() => {
    const erasures = this.begun.value?.erasures;
    return (erasures ? this.place(erasures) : []).flatMap((figure) =>
      figure.type === "erase" && !figure.outside ? [figure.area] : [],
    );
  });

  constructor(
    private readonly editor: Editor,
    stop: AbortSignal,
  ) {
    const { session, toolbox } = editor;
    const laws = computed(() => {
      const { rules_revision, edges, shift } = session.world.value ?? {};
      return JSON.stringify([
        rules_revision,
        edges,
        shift,
        session.scene.size.value,
        session.origin.value,
      ]);
    });
    effectUntil(stop, () => {
      const begun = laws.value && this.begun.peek();
      if (begun) untracked(() => begun.trial.rerun(this.runnerFrom(begun.from)));
    });
    // A tool works on the generation that the player saw when they pressed.
    effectUntil(stop, () => {
      const tool = toolbox.gesture.value?.tool;
      if (tool && tool !== hand) this.trial.peek()?.play(false);
    });
    const warn = (event: Event) => this.trial.value?.isEdited.value && event.preventDefault();
    addEventListener("beforeunload", warn, { signal: stop });
    guardLeaving(stop, (leave) => {
      if (!this.trial.value?.isEdited.value || session.status.value.state === "refused")
        return false;
      this.discard.value = () => {
        this.putAway();
        leave();
      };
      return true;
    });
    stop.addEventListener("abort", () => this.trial.value?.play(false));
  }

  /** Takes the draft, and the floating pattern or the selection. With none, it starts empty. */
  start(): void {
    const { toolbox, selection, floating, drawing } = this.editor;
    toolbox.finishGesture();
    const area = floating.pattern.value ? undefined : selection.area.value;
    if (area) {
      selection.read((patch) => {
        const pattern = selection.rleOf(patch);
        const how = { flip: false, turns: 0, replace: true };
        return this.begin({ type: "paste", pattern, at: [area.x, area.y], ...how }, area);
      });
    } else {
      drawing.queue.add(() => this.begin(floating.asFigure(), floating.lifted.value?.from));
    }
  }

  /** Puts the generation on show into the world, as one gesture. */
  land(): void {
    const { session, drawing, toolbox, draft, floating } = this.editor;
    toolbox.finishGesture();
    if (floating.lifted.value) floating.place();
    this.trial.value?.play(false);
    drawing.queue.add(async () => {
      const begun = this.begun.value;
      if (!begun) return;
      const origin = session.origin.value;
      const erasures = this.place(begun.erasures);
      const cells = await this.cellsToLand(begun.trial).catch(({ message }: Error) =>
        session.toasts.warn(message),
      );
      if (!cells || this.begun.value !== begun) return;
      const figures = [...erasures, ...cells];
      const drafted = draft.steps.value;
      const reopen = () => {
        drawing.history.discard(drafted);
        if (drafted.length > 0) drawing.history.restoreDiscarded();
        if (!this.begun.value) this.show(begun);
      };
      if (figures.length === 0) return session.toasts.warn("There is nothing to land.");
      if (!drawing.submit({ figures, origin }, [], reopen)) return;
      batch(() => {
        draft.take();
        drawing.history.stopDraft();
        this.show(undefined);
      });
    });
  }

  askToPutAway(): void {
    this.editor.toolbox.finishGesture();
    if (this.begun.value?.trial.isEdited.value) this.discard.value = () => this.putAway();
    else this.putAway();
  }

  putAway(): void {
    const begun = this.begun.value;
    // What still waits was meant for the trial, and must not reach the world.
    this.editor.drawing.queue.drop();
    batch(() => {
      this.show(undefined);
      begun?.giveBack();
    });
  }

  /** `taken` is the part of the world that the pattern came from. */
  private async begin(pattern: Figure | undefined, taken: Area | undefined): Promise<void> {
    const { session, draft, floating, selection } = this.editor;
    if (this.begun.value) return;
    const [origin, from] = [session.origin.value, session.scene.generation.value];
    const erase: Figure[] = taken ? [{ type: "erase", area: taken, outside: false }] : [];
    const drafted = draft.figures.value;
    const figures = [...drafted, ...erase, ...(pattern ? [pattern] : [])];
    const erasures = { figures: [...drafted.filter(isErasure), ...erase], origin };
    const trial = new Trial({ figures, origin }, this.runnerFrom(from), (text) =>
      session.toasts.warn(text),
    );
    const [held, selected] = [floating.keep(), selection.area.value];
    const giveBack = () => (held ? held() : selection.set(selected, origin));
    // It opens at once, so that the next key or stroke cannot reach the shared world.
    this.show({ trial, from, erasures, giveBack });
    await trial.load().catch(({ message }: Error) => {
      session.toasts.warn(message);
      if (session.trial.value === trial) this.putAway();
    });
  }

  private show(begun: Begun | undefined): void {
    const { session, floating, selection, toolbox } = this.editor;
    toolbox.cancelGesture();
    this.trial.value?.play(false);
    batch(() => {
      if (begun) this.editor.showTimeline(false);
      floating.dismiss();
      selection.set();
      this.begun.value = begun;
      session.trial.value = begun?.trial;
    });
  }

  /** It keeps the credit of the pattern that the trial began with. */
  private async cellsToLand(trial: Trial): Promise<Figure[]> {
    const [cells] = await trial.cells();
    if (cells?.type !== "paste") return [];
    const first = trial.start.figures.findLast((figure) => figure.type === "paste");
    const pattern = await pastable(this.editor.session.worldId, cells.pattern, first?.pattern);
    return [{ ...cells, pattern }];
  }

  private runnerFrom(generation: number): TrialRunner {
    const { worldId } = this.editor.session;
    return new TrialRunner(
      (experiment) => runExperiment(worldId, experiment),
      generation,
      (step) => this.place(step),
    );
  }

  private place({ figures, origin }: Step): Figure[] {
    const { session } = this.editor;
    const by = shiftBetween(origin, session.origin.value);
    return figures.flatMap((figure) => shiftedFigure(figure, by, session.scene.size.value));
  }
}

function isErasure(figure: Figure): boolean {
  return figure.type === "erase" || ("species" in figure && figure.species === EMPTY_SPACE);
}
