import { computed, signal } from "@preact/signals";
import { effectUntil } from "../browser/until";
import { readStamp } from "../net/patterns";
import { overlap, wholeOf } from "../protocol/area";
import { type Area, MOST_CELLS_TO_COPY } from "../protocol/generated";
import { toRle } from "../protocol/rle";
import { patchOf } from "../world/patch";
import type { Editor } from "./editor";
import { EMPTY_SPACE } from "./tools/tool";

const LONGEST_SQUARE = Math.sqrt(MOST_CELLS_TO_COPY);
const TOO_LARGE = `That is too much to copy or move. Select at most ${LONGEST_SQUARE} × ${LONGEST_SQUARE} cells, or export it as a file.`;
const NOT_ARRIVED = "The selected cells are still on their way. Try again in a moment.";

function isSmallEnough({ width, height }: Area): boolean {
  return width * height <= MOST_CELLS_TO_COPY;
}

/** A marked area of the world, and what can be done with its cells. */
export class Selection {
  private readonly marked = signal<Area>();
  private lifting?: Promise<boolean>;

  /** Always inside the world, also after that has shrunk. */
  readonly area = computed(() => {
    const marked = this.marked.value;
    return marked && overlap(marked, wholeOf(this.editor.session.scene.size.value));
  });

  /** The last copy, for the Paste button: a page cannot read the system's clipboard unasked. */
  readonly copied = signal<string>();

  constructor(private readonly editor: Editor) {}

  /** Keeps its cells at hand in full detail, because a copy cannot wait for them. */
  subscribe(stop: AbortSignal): void {
    effectUntil(stop, () => {
      const area = this.area.value;
      const wanted = area && isSmallEnough(area) ? { area } : undefined;
      this.editor.session.subscriptions.want("selection", wanted);
    });
  }

  set(area?: Area): void {
    this.marked.value = area;
  }

  /** Its cells as they are on show. If there are none, or not all are held, the player is told. */
  toRle(): string | undefined {
    const { scene, palette, toasts } = this.editor.session;
    const area = this.area.value;
    if (!area || !palette.value) return undefined;
    if (!scene.knows(area)) {
      toasts.warn(isSmallEnough(area) ? NOT_ARRIVED : TOO_LARGE);
      return undefined;
    }
    const patch = patchOf(scene, area);
    if (patch.cells.some((species) => species !== EMPTY_SPACE)) return toRle(patch, palette.value);
    toasts.warn("There is nothing in the selection.");
    return undefined;
  }

  /** Returns the text for the system's clipboard. */
  copy({ cut }: { cut: boolean }): string | undefined {
    const rle = this.toRle();
    if (!rle) return undefined;
    this.copied.value = rle;
    if (cut) this.clear({ outside: false });
    else this.editor.session.toasts.tell("copied the selection");
    return rle;
  }

  clear({ outside }: { outside: boolean }): void {
    const area = this.area.value;
    if (area) this.editor.draw([{ type: "erase", area, outside }]);
  }

  /** Makes its cells float, and tells whether something floats then. The world is not changed. */
  lift(): Promise<boolean> {
    if (this.editor.floating.pattern.value) return Promise.resolve(true);
    // Keys that are pressed meanwhile wait for the same answer.
    this.lifting ??= this.float().finally(() => (this.lifting = undefined));
    return this.lifting;
  }

  private async float(): Promise<boolean> {
    const { session, floating } = this.editor;
    const origin = this.area.value;
    const rle = this.toRle();
    if (!rle) return false;
    try {
      const stamp = await readStamp(session.worldId, rle);
      if (this.area.value !== origin) return false;
      floating.hold({ stamp, origin });
      return true;
    } catch (error) {
      session.toasts.warn((error as Error).message);
      return false;
    }
  }
}
