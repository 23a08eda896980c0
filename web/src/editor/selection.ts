import { computed, signal } from "@preact/signals";
import { effectUntil } from "../browser/until";
import { readStamp } from "../net/patterns";
import { encloses, overlap, reachOf, wholeOf } from "../protocol/area";
import { creditLines } from "../protocol/credit";
import type { Area, Stamp } from "../protocol/generated";
import type { Point } from "../protocol/geometry";
import { ghostOf } from "../protocol/ghost";
import { shiftBetween, shiftedArea } from "../protocol/origin";
import { type Patch, toRle } from "../protocol/rle";
import { boundsOf } from "../world/patch";
import type { Session } from "../world/session";
import { type CellReader, isSmallEnough } from "./cell-reader";
import type { Drawing } from "./drawing";

/** Longer RLE would not fit into a request beside other figures, so the server has to hold it. */
export const LONGEST_RLE = 32 * 1024;
/** A larger ghost is left to the server, which makes it coarser. */
const MOST_GHOST_DOTS = 1024 * 1024;

/** An area, and the world's origin when it was marked. */
interface Marked {
  area: Area;
  origin: Point;
}

/** The cells of a selection, ready to be pasted. */
export interface SelectedCells {
  patch: Patch;
  /** The part of the patch that is not empty. */
  bounds: Area;
  stamp: Pick<Stamp, "pattern" | "ghost">;
}

/** A marked area of the world, and what can be done with its cells. */
export class Selection {
  private readonly marked = signal<Marked>();
  /** The area whose cells are awaited. The box may have moved on. */
  private readonly awaited = signal<Marked>();

  /** Always over the same cells and inside the world, also after a resize. */
  readonly area = computed(() => {
    const marked = this.marked.value;
    return marked && overlap(this.placeOf(marked), reachOf(this.session.scene.size.value));
  });

  constructor(
    private readonly session: Session,
    private readonly drawing: Drawing,
    readonly reader: CellReader,
  ) {}

  /** Keeps its cells at hand in full detail, so that a copy need not wait for them. */
  subscribe(stop: AbortSignal): void {
    effectUntil(stop, () => {
      const area = this.awaited.value ? this.placeOf(this.awaited.value) : this.area.value;
      const wanted = area && isSmallEnough(area) ? { area } : undefined;
      this.session.subscriptions.want("selection", wanted);
    });
  }

  set(area?: Area, origin = this.session.origin.value): void {
    this.marked.value = area && { area, origin };
  }

  /** In an endless world, that is the box around its cells. */
  selectAll(): void {
    const { size, bounds } = this.session.scene;
    this.set(bounds.value ?? wholeOf(size.value));
  }

  clear({ outside }: { outside: boolean }): void {
    const area = this.area.value;
    if (area) this.drawing.draw([{ type: "erase", area, outside }]);
  }

  /**
   * Reads the cells that are selected now, once the player's earlier edits have reached them, and
   * at once if it can. If it cannot, the player is told, and the edits that follow are dropped.
   */
  read(use: (patch: Patch, dropped: AbortSignal) => void | Promise<void>, failed?: () => void) {
    const { queue } = this.drawing;
    const area = this.area.value;
    if (!area) return;
    const marked = { area, origin: this.session.origin.value };
    queue.add((dropped) => {
      const fail = ({ message }: Error) => {
        if (dropped.aborted) return;
        queue.drop();
        this.session.toasts.warn(message);
        failed?.();
      };
      const take = (patch: Patch) => {
        if (!boundsOf(patch)) throw new Error("There is nothing in the selection.");
        const credit = creditLines(this.session.credits.value, this.placeOf(marked));
        return dropped.aborted ? undefined : use({ ...patch, credit }, dropped);
      };
      try {
        const patch = this.reader.read(this.wholeAreaOf(marked));
        return (patch ? take(patch) : this.awaitCells(marked).then(take))?.catch(fail);
      } catch (error) {
        return fail(error as Error);
      }
    });
  }

  /** Like `read`, for cells that are to be pasted. */
  lift(use: (cells: SelectedCells) => void, failed: () => void): void {
    this.read((patch, dropped) => {
      const pattern = this.rleOf(patch);
      const bounds = boundsOf(patch) ?? wholeOf(patch);
      if (pattern.length <= LONGEST_RLE && patch.cells.length <= MOST_GHOST_DOTS) {
        use({ patch, bounds, stamp: { pattern, ghost: ghostOf(patch) } });
        return undefined;
      }
      return readStamp(this.session.worldId, pattern).then((stamp) => {
        if (!dropped.aborted) use({ patch, bounds, stamp });
      });
    }, failed);
  }

  rleOf(patch: Patch): string {
    const palette = this.session.palette.value;
    return palette ? toRle(patch, palette) : "";
  }

  private async awaitCells(marked: Marked): Promise<Patch> {
    this.awaited.value = marked;
    try {
      return await this.reader.readWhenArrived(() => this.wholeAreaOf(marked));
    } finally {
      if (this.awaited.value === marked) this.awaited.value = undefined;
    }
  }

  private wholeAreaOf(marked: Marked): Area {
    const area = this.placeOf(marked);
    if (encloses(reachOf(this.session.scene.size.value), area)) return area;
    throw new Error("A resize has cut off a part of the selection.");
  }

  private placeOf({ area, origin }: Marked): Area {
    return shiftedArea(area, shiftBetween(origin, this.session.origin.value));
  }
}
