import { computed, signal } from "@preact/signals";
import { fetchStill, readStamp } from "../net/patterns";
import type { Area, Figure, Stamp } from "../protocol/generated";
import { layGhostOver, turnedPatch } from "../world/patch";
import type { Session } from "../world/session";
import { isSmallEnough } from "./cell-reader";
import type { Drawing } from "./drawing";
import type { Floating } from "./floating";
import type { Selection } from "./selection";

const TOO_LARGE = "This pattern is too large for that while it floats. Place it first.";

/** Copies what is in hand, as it looks now: the floating pattern, or else the selection. */
export class Copier {
  /** The last copy, for the Paste button: a page cannot read the system's clipboard unasked. */
  readonly copied = signal<string>();
  readonly hasSomething = computed(
    () => (this.floating.pattern.value ?? this.selection.area.value) !== undefined,
  );

  constructor(
    private readonly session: Session,
    private readonly selection: Selection,
    private readonly floating: Floating,
    private readonly drawing: Drawing,
  ) {}

  /** `write` gets the text for the system's clipboard: at once, unless the cells are on their way. */
  copy({ cut }: { cut: boolean }, write?: (rle: string) => void): void {
    const { selection, floating, session } = this;
    let hasFailed = false;
    const keep = (rle: string) => {
      this.copied.value = rle;
      write?.(rle);
      if (!cut) session.toasts.tell("copied the selection");
    };
    const area = selection.area.value;
    if (
      area &&
      session.scene.size.value.endless &&
      !isSmallEnough(area) &&
      !this.drawing.holdsBack.value
    ) {
      this.copyThroughServer(area, cut, keep);
      return;
    }
    this.read(keep, () => (hasFailed = true));
    if (!cut || hasFailed) return;
    floating.dismiss();
    selection.clear({ outside: false });
  }

  /** Nothing if it cannot be read, and then the player has been told why. */
  async toStamp(): Promise<Stamp | undefined> {
    const held = this.heldUpright();
    if (held) return held;
    const rle = await new Promise<string | undefined>((resolve) =>
      this.read(resolve, () => resolve(undefined)),
    );
    return rle ? readStamp(this.session.worldId, rle) : undefined;
  }

  /** Most of a huge area is empty space, which costs nothing in RLE. */
  private copyThroughServer(area: Area, cut: boolean, keep: (rle: string) => void): void {
    const { session, drawing } = this;
    drawing.queue.add(async (dropped) => {
      try {
        const what = { format: "rle", ...area, ...session.rewind.moment.value } as const;
        keep(await (await fetchStill(session.worldId, what, dropped)).text());
        const figures: Figure[] = [{ type: "erase", area, outside: false }];
        if (cut) drawing.drawNow({ figures, origin: session.origin.value });
      } catch (error) {
        if (!dropped.aborted) session.toasts.warn((error as Error).message);
      }
    });
  }

  private read(use: (rle: string) => void, failed: () => void): void {
    const { selection, floating, session } = this;
    if (!floating.pattern.value) {
      if (selection.area.value) selection.read((patch) => use(selection.rleOf(patch)), failed);
      else failed();
      return;
    }
    const held = this.heldUpright();
    const patch = this.floatingCells();
    if (held?.portable) use(held.pattern);
    else if (patch) use(selection.rleOf(turnedPatch(patch, floating.stampOrientation.value)));
    else {
      session.toasts.warn(floating.stamp.value ? TOO_LARGE : "The cells are still on their way.");
      failed();
    }
  }

  /** A pattern that came from elsewhere and was not turned is best kept as it came. */
  private heldUpright(): Stamp | undefined {
    const { flip, turns } = this.floating.orientation.value;
    const pattern = this.floating.pattern.value;
    const isAsItCame = !flip && turns === 0 && !this.floating.advanced.value;
    return pattern && "stamp" in pattern && isAsItCame ? pattern.stamp : undefined;
  }

  private floatingCells() {
    const { lifted, stamp, advanced } = this.floating;
    if (lifted.value && !advanced.value) return lifted.value.cells.value?.patch;
    const ghost = stamp.value?.ghost;
    if (ghost?.scale !== 1) return undefined;
    const { width, height } = ghost.area;
    const patch = { width, height, cells: new Uint8Array(width * height) };
    layGhostOver(patch, ghost.area, ghost);
    // The server writes a stamp's credit before its header.
    return { ...patch, credit: /^(#.*\n)*/.exec(stamp.value?.pattern ?? "")?.[0] };
  }
}
