import { signal } from "@preact/signals";
import { effectUntil } from "../browser/until";
import type { Editor } from "../editor/editor";
import { identify, runExperiment } from "../net/experiments";
import type { Identification } from "../protocol/generated";

/** Asks the server what the floating pattern or the selection is. */
export class Identifier {
  /** It has no `found` while the server works. */
  readonly card = signal<{ found?: Identification }>();

  constructor(
    private readonly editor: Editor,
    stop: AbortSignal,
  ) {
    // The card is about what was in hand, and goes when something else is.
    const { selection, floating } = editor;
    effectUntil(stop, () => {
      void [selection.area.value, floating.stamp.value, floating.orientation.value];
      this.card.value = undefined;
    });
  }

  ask(): void {
    const { selection, floating, drawing } = this.editor;
    if (floating.pattern.value) drawing.queue.add(() => void this.show(this.floatingRle()));
    else selection.read((patch) => void this.show(selection.rleOf(patch)));
  }

  /** As it is turned, which decides where a spaceship goes. */
  private async floatingRle(): Promise<string> {
    const { floating, session } = this.editor;
    const figure = floating.asFigure();
    const figures = figure ? [figure] : [];
    const { pattern } = await runExperiment(session.worldId, { figures, open: true });
    if (!pattern) throw new Error("There is nothing in this pattern.");
    return pattern;
  }

  private async show(rle: string | Promise<string>): Promise<void> {
    const { worldId, toasts } = this.editor.session;
    const waiting = {};
    this.card.value = waiting;
    try {
      const found = await identify(worldId, await rle);
      if (this.card.value === waiting) this.card.value = { found };
    } catch (error) {
      if (this.card.value !== waiting) return;
      this.card.value = undefined;
      toasts.warn((error as Error).message);
    }
  }
}
