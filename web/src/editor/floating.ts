import { batch, computed, signal } from "@preact/signals";
import { readStamp } from "../net/patterns";
import { middleOf } from "../protocol/area";
import type { Area, Figure, Stamp } from "../protocol/generated";
import { clamp, type Point } from "../protocol/geometry";
import { type Turn, turnedSize, UPRIGHT } from "../protocol/orientation";
import type { GhostView } from "../view/ghost-layer";
import type { Session } from "../world/session";
import type { Drawing } from "./drawing";
import type { Pointer } from "./pointer";
import type { Selection } from "./selection";
import type { ToolSettings } from "./tools/settings";

export interface FloatingPattern {
  stamp: Stamp;
  /** Where it was lifted from, which is emptied when it is put down. */
  origin?: Area;
  /** It stays in hand, to be put down again. */
  repeats?: boolean;
}

/** A pattern that hovers over the world until it is placed. */
export class Floating {
  readonly pattern = signal<FloatingPattern>();
  private readonly orientation = signal(UPRIGHT);
  /** It turns about this, so four turns bring it back to where it was. */
  private readonly middle = signal<Point>([0, 0]);
  private lifting?: Promise<boolean>;

  readonly area = computed<Area | undefined>(() => {
    if (!this.pattern.value) return undefined;
    const size = turnedSize(this.pattern.value.stamp.ghost.area, this.orientation.value);
    const [x, y] = this.middle.value;
    return { x: Math.round(x - size.width / 2), y: Math.round(y - size.height / 2), ...size };
  });

  readonly views = computed<GhostView[]>(() => {
    const area = this.area.value;
    if (!this.pattern.value || !area) return [];
    const { stamp, origin } = this.pattern.value;
    const erases = this.settings.replace.value;
    const view = { ghost: stamp.ghost, area, orientation: this.orientation.value, erases };
    return origin ? [{ area: origin, orientation: UPRIGHT, erases: true }, view] : [view];
  });

  constructor(
    private readonly session: Session,
    private readonly settings: ToolSettings,
    private readonly pointer: Pointer,
    private readonly drawing: Drawing,
    private readonly selection: Selection,
  ) {}

  /** It appears where it was lifted, or else at the pointer, or else in the middle of the view. */
  hold(pattern: FloatingPattern): void {
    batch(() => {
      this.selection.set();
      this.pattern.value = pattern;
      this.orientation.value = UPRIGHT;
      if (pattern.origin) this.moveTo(middleOf(pattern.origin));
      else this.follow(this.pointer.focalPoint);
    });
  }

  /** Makes the selection float, and tells whether something floats then. The world stays as it is. */
  lift(): Promise<boolean> {
    if (this.pattern.value) return Promise.resolve(true);
    // Keys that are pressed meanwhile wait for the same answer.
    this.lifting ??= this.holdSelection().finally(() => (this.lifting = undefined));
    return this.lifting;
  }

  moveTo(middle: Point): void {
    this.middle.value = middle;
  }

  /** Goes with the pointer, but stays inside the world if it can. */
  follow([x, y]: Point): void {
    const area = this.area.value;
    if (!area || this.pattern.value?.origin) return;
    const world = this.session.scene.size.value;
    const inside = (at: number, length: number, room: number) =>
      length > room ? at : clamp(at, length / 2, room - length / 2);
    this.moveTo([inside(x, area.width, world.width), inside(y, area.height, world.height)]);
  }

  nudge([across, down]: Point): void {
    const [x, y] = this.middle.value;
    this.moveTo([x + across, y + down]);
  }

  turn(turn: Turn): void {
    this.orientation.value = turn(this.orientation.value);
  }

  place(): void {
    const area = this.area.value;
    if (!this.pattern.value || !area) return;
    const { stamp, origin, repeats } = this.pattern.value;
    const paste: Figure = {
      type: "paste",
      pattern: stamp.pattern,
      at: [area.x, area.y],
      replace: this.settings.replace.value,
      ...this.orientation.value,
    };
    this.drawing.draw(origin ? [{ type: "erase", area: origin, outside: false }, paste] : [paste]);
    if (!repeats) this.pattern.value = undefined;
    if (origin) this.selection.set(area);
  }

  /** A lifted selection is a selection again. */
  dismiss(): void {
    const origin = this.pattern.value?.origin;
    this.pattern.value = undefined;
    if (origin) this.selection.set(origin);
  }

  private async holdSelection(): Promise<boolean> {
    const origin = this.selection.area.value;
    const rle = this.selection.toRle();
    if (!rle) return false;
    try {
      const stamp = await readStamp(this.session.worldId, rle);
      if (this.selection.area.value !== origin) return false;
      this.hold({ stamp, origin });
      return true;
    } catch (error) {
      this.session.toasts.warn((error as Error).message);
      return false;
    }
  }
}
