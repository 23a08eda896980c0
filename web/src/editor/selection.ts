import { computed, signal } from "@preact/signals";
import { effectUntil } from "../browser/until";
import { overlap, wholeOf } from "../protocol/area";
import { type Area, MOST_CELLS_TO_COPY } from "../protocol/generated";
import { EMPTY_SPACE } from "../protocol/planes";
import { toRle } from "../protocol/rle";
import { patchOf } from "../world/patch";
import type { Session } from "../world/session";
import type { Drawing } from "./drawing";

const LONGEST_SQUARE = Math.sqrt(MOST_CELLS_TO_COPY);
const TOO_LARGE = `That is too much to copy or move. Select at most ${LONGEST_SQUARE} × ${LONGEST_SQUARE} cells, or export it as a file.`;
const NOT_ARRIVED = "The selected cells are still on their way. Try again in a moment.";

function isSmallEnough({ width, height }: Area): boolean {
  return width * height <= MOST_CELLS_TO_COPY;
}

/** A marked area of the world, and what can be done with its cells. */
export class Selection {
  private readonly marked = signal<Area>();

  /** Always inside the world, also after that has shrunk. */
  readonly area = computed(() => {
    const marked = this.marked.value;
    return marked && overlap(marked, wholeOf(this.session.scene.size.value));
  });

  /** The last copy, for the Paste button: a page cannot read the system's clipboard unasked. */
  readonly copied = signal<string>();

  constructor(
    private readonly session: Session,
    private readonly drawing: Drawing,
  ) {}

  /** Keeps its cells at hand in full detail, because a copy cannot wait for them. */
  subscribe(stop: AbortSignal): void {
    effectUntil(stop, () => {
      const area = this.area.value;
      const wanted = area && isSmallEnough(area) ? { area } : undefined;
      this.session.subscriptions.want("selection", wanted);
    });
  }

  set(area?: Area): void {
    this.marked.value = area;
  }

  /** Its cells as they are on show. If there are none, or not all are held, the player is told. */
  toRle(): string | undefined {
    const { scene, palette, toasts } = this.session;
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
    else this.session.toasts.tell("copied the selection");
    return rle;
  }

  clear({ outside }: { outside: boolean }): void {
    const area = this.area.value;
    if (area) this.drawing.draw([{ type: "erase", area, outside }]);
  }
}
