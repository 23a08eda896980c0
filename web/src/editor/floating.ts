import { batch, computed, type Signal, signal } from "@preact/signals";
import { encloses, middleOf, reachOf } from "../protocol/area";
import type { Area, Figure, Stamp } from "../protocol/generated";
import { clamp, type Point } from "../protocol/geometry";
import {
  type Orientation,
  type Turn,
  turnedPart,
  turnedSize,
  UPRIGHT,
} from "../protocol/orientation";
import { shiftedArea, shiftedPoint } from "../protocol/origin";
import type { GhostView } from "../view/ghost-layer";
import type { Session } from "../world/session";
import type { Drawing } from "./drawing";
import { boundsIn, pushInside, turnedInPlace } from "./placement";
import type { Pointer } from "./pointer";
import type { SelectedCells, Selection } from "./selection";
import type { ToolSettings } from "./tools/settings";

const CUT_OFF = "Some cells did not fit into the world, and were cut off. Undo brings them back.";

/** From the library, a file or the clipboard. */
export interface FloatingPattern {
  stamp: Stamp;
  /** It stays in hand, to be put down again. */
  repeats?: boolean;
  /** What it was read from, which another world would be given. */
  file?: Blob | string;
}

/** It can be moved, turned and put down before its cells have arrived. */
interface LiftedSelection {
  /** This is emptied when it is put down. */
  from: Area;
  cells: Signal<SelectedCells | undefined>;
  /** Until then, where in the box its cells lay when it was last put down. */
  expectedBounds?: Area;
}

/** A later generation of the floating pattern, which is on show in its place. */
export interface Advanced {
  generations: number;
  stamp: Pick<Stamp, "pattern" | "ghost">;
  /** Where it lies, from the corner of the box that the pattern started in. */
  bounds: Area;
  /** The turns that were made since it was worked out. */
  orientation: Orientation;
}

/** A pattern that hovers over the world until it is placed. */
export class Floating {
  readonly pattern = signal<FloatingPattern | LiftedSelection>();
  readonly orientation = signal(UPRIGHT);
  readonly advanced = signal<Advanced>();
  /** How many tasks in the queue are about to advance it. */
  advancing = 0;
  /** It turns about this, so four turns bring it back to where it was. */
  private readonly middle = signal<Point>([0, 0]);
  /** The selection's box after the last move, and the cells in it. */
  private lastPlaced?: { box: Area; bounds: Area };

  readonly lifted = computed(() => {
    const pattern = this.pattern.value;
    return pattern && "from" in pattern ? pattern : undefined;
  });

  /** As it was taken up, before it was advanced. */
  readonly firstStamp = computed(() => {
    const pattern = this.pattern.value;
    return pattern && ("from" in pattern ? pattern.cells.value?.stamp : pattern.stamp);
  });

  /** It stays put while the pattern is advanced, so that the pattern keeps its place. */
  readonly firstBox = computed<Area | undefined>(() => {
    const pattern = this.pattern.value;
    if (!pattern) return undefined;
    if ("from" in pattern) return shiftedArea(this.wantedBox(pattern), this.pushBack(pattern));
    const size = turnedSize(pattern.stamp.ghost.area, this.orientation.value);
    const [x, y] = this.middle.value;
    return { x: Math.round(x - size.width / 2), y: Math.round(y - size.height / 2), ...size };
  });

  readonly stamp = computed(
    () => this.firstStamp.value && (this.advanced.value?.stamp ?? this.firstStamp.value),
  );

  /** How `stamp` is turned. */
  readonly stampOrientation = computed(
    () => this.advanced.value?.orientation ?? this.orientation.value,
  );

  readonly area = computed(() => {
    const [box, advanced] = [this.firstBox.value, this.advanced.value];
    return box && advanced ? shiftedArea(advanced.bounds, [box.x, box.y]) : box;
  });

  readonly views = computed<GhostView[]>(() => {
    const area = this.area.value;
    if (!area) return [];
    const from = this.lifted.value?.from;
    const erases = this.settings.replace.value;
    const ghost = this.stamp.value?.ghost;
    const view = { ghost, area, orientation: this.stampOrientation.value, erases };
    return from ? [{ area: from, orientation: UPRIGHT, erases: true }, view] : [view];
  });

  constructor(
    private readonly session: Session,
    private readonly settings: ToolSettings,
    private readonly pointer: Pointer,
    private readonly drawing: Drawing,
    private readonly selection: Selection,
  ) {}

  /** It appears at the pointer, or else in the middle of the view. */
  hold(pattern: FloatingPattern): void {
    const { stamp } = pattern;
    batch(() => {
      this.take({
        ...pattern,
        stamp: { ...stamp, ghost: this.session.game.asPlanned(stamp.ghost) },
      });
      this.follow(this.pointer.focalPoint);
    });
  }

  /** Makes the selection float, and tells whether something floats then. The world stays as it is. */
  lift(): boolean {
    const from = this.selection.area.value;
    if (this.pattern.value || !from) return this.pattern.value !== undefined;
    const origin = this.session.origin.value;
    const cells = signal<SelectedCells>();
    let hasFailed = false;
    const giveUp = () => {
      hasFailed = true;
      if (this.lifted.value) this.pattern.value = undefined;
      if (!this.pattern.value) this.selection.set(from, origin);
    };
    this.selection.lift((read) => (cells.value = read), giveUp);
    if (hasFailed) return false;

    const { box, bounds } = this.lastPlaced ?? {};
    const isAsPlaced = box && bounds && encloses(box, from) && encloses(from, bounds);
    const expectedBounds = isAsPlaced ? shiftedArea(bounds, [-from.x, -from.y]) : undefined;
    batch(() => {
      this.take({ from, cells, expectedBounds });
      this.moveTo(middleOf(from));
    });
    return true;
  }

  /** If something floats, this returns a function that takes it up again as it is now. */
  keep(): (() => void) | undefined {
    const { pattern, middle, orientation, advanced } = this;
    const kept = [pattern.value, middle.value, orientation.value, advanced.value] as const;
    if (!pattern.value) return undefined;
    return () => ([pattern.value, middle.value, orientation.value, advanced.value] = kept);
  }

  moveTo(middle: Point): void {
    this.middle.value = middle;
  }

  /** Goes with the pointer, but stays inside the world if it can. */
  follow([x, y]: Point): void {
    const area = this.firstBox.value;
    if (!area || this.lifted.value) return;
    const world = reachOf(this.session.scene.size.value);
    const inside = (at: number, length: number, start: number, room: number) =>
      length > room ? at : clamp(at, start + length / 2, start + room - length / 2);
    this.moveTo([
      inside(x, area.width, world.x, world.width),
      inside(y, area.height, world.y, world.height),
    ]);
  }

  /** Its middle, where it is on show. A move from there takes effect at once, also at an edge. */
  get position(): Point {
    const lifted = this.lifted.value;
    return lifted ? shiftedPoint(this.middle.value, this.pushBack(lifted)) : this.middle.value;
  }

  nudge(by: Point): void {
    this.moveTo(shiftedPoint(this.position, by));
  }

  /** A resize has moved the world's cells this far. */
  shift(by: Point): void {
    const lifted = this.lifted.value;
    this.lastPlaced = undefined;
    this.moveTo(shiftedPoint(this.middle.value, by));
    if (lifted) this.pattern.value = { ...lifted, from: shiftedArea(lifted.from, by) };
  }

  turn(turn: Turn): void {
    const [box, advanced] = [this.firstBox.value, this.advanced.value];
    batch(() => {
      this.orientation.value = turn(this.orientation.value);
      if (!box || !advanced) return;
      const bounds = turnedPart(advanced.bounds, box, turn(UPRIGHT));
      this.advanced.value = { ...advanced, bounds, orientation: turn(advanced.orientation) };
    });
  }

  place(): void {
    const middle = this.middle.value;
    if (this.advancing === 0) this.placeAt(middle);
    else this.drawing.queue.add(() => this.placeAt(middle));
  }

  /** What would draw it as it is on show, once its cells have arrived. */
  asFigure(): Figure | undefined {
    const [stamp, area] = [this.stamp.value, this.area.value];
    return stamp && area && this.pasteAt(area)(stamp.pattern);
  }

  private placeAt(middle: Point): void {
    this.moveTo(middle);
    const [pattern, area] = [this.pattern.value, this.area.value];
    if (!pattern || !area) return;
    batch(() => {
      if ("from" in pattern) return this.putDown(pattern, area);
      const { drawing, session } = this;
      const figures = [this.pasteAt(area)((this.advanced.value ?? pattern).stamp.pattern)];
      const [step, views] = [{ figures, origin: session.origin.value }, this.views.value];
      drawing.queue.add(() => void drawing.drawNow(step, views));
      if (!pattern.repeats) this.pattern.value = undefined;
    });
  }

  /** A lifted selection is a selection again. */
  dismiss(): void {
    const from = this.lifted.value?.from;
    this.pattern.value = undefined;
    if (from) this.selection.set(from);
  }

  /** The box moves at once, and the cells follow when they have been read. */
  private putDown({ from, cells, expectedBounds }: LiftedSelection, to: Area): void {
    const { drawing, session, selection } = this;
    const [orientation, views] = [this.orientation.value, this.views.value];
    const [origin, world] = [session.origin.value, reachOf(session.scene.size.value)];
    const paste = this.pasteAt(to);
    const advanced = this.advanced.value?.stamp;
    const known = advanced ? undefined : (cells.value?.bounds ?? expectedBounds);
    this.lastPlaced = known && { box: to, bounds: boundsIn(to, known, orientation) };
    this.pattern.value = undefined;
    selection.set(to);

    drawing.queue.add(() => {
      if (!cells.value) return;
      const stamp = advanced ?? cells.value.stamp;
      const figures: Figure[] = [
        { type: "erase", area: from, outside: false },
        paste(stamp.pattern),
      ];
      const shown = views.map((view) =>
        view.area === to ? { ...view, ghost: stamp.ghost } : view,
      );
      if (!drawing.drawNow({ figures, origin, move: { from, to } }, shown)) {
        drawing.queue.drop();
        selection.set(from, origin);
      } else if (!encloses(world, advanced ? to : boundsIn(to, cells.value.bounds, orientation))) {
        session.toasts.warn(CUT_OFF);
      }
    });
  }

  /** With the orientation and the settings of this moment, for a pattern that may come later. */
  private pasteAt({ x, y }: Area): (pattern: string) => Figure {
    const how = { replace: this.settings.replace.value, ...this.stampOrientation.value };
    return (pattern) => ({ type: "paste", pattern, at: [x, y], ...how });
  }

  private take(pattern: FloatingPattern | LiftedSelection): void {
    this.selection.set();
    this.pattern.value = pattern;
    this.orientation.value = UPRIGHT;
    this.advanced.value = undefined;
    this.advancing = 0;
  }

  private wantedBox({ from }: LiftedSelection): Area {
    const [[x, y], [startX, startY]] = [this.middle.value, middleOf(from)];
    return turnedInPlace(from, [x - startX, y - startY], this.orientation.value);
  }

  /** Its cells stop at the world's edge, though an empty margin may hang over. */
  private pushBack(lifted: LiftedSelection): Point {
    const bounds = lifted.cells.value?.bounds ?? lifted.expectedBounds;
    if (!bounds) return [0, 0];
    const cells = boundsIn(this.wantedBox(lifted), bounds, this.orientation.value);
    return pushInside(cells, this.session.scene.size.value);
  }
}
