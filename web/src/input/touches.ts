import type { Toolbox } from "../editor/toolbox";
import { distance, type Point } from "../protocol/geometry";
import { shiftedPoint } from "../protocol/origin";
import type { Viewport } from "../view/viewport";

/** A lone finger counts as drawing once it has been down this long, and has moved this far. */
const HOLD_MS = 120;
const SLOP_PX = 8;
/** A pinch that strays less than this only zooms, so that the view stays on a spaceship. */
const TRACKING_SLOP_PX = 80;

/**
 * One finger uses the tool; two pan and pinch. A second finger takes the first one's stroke back.
 * So that a pinch flashes no paint at the others, that stroke is held back for a moment.
 */
export class Touches {
  private readonly fingers = new Map<number, Point>();
  private held?: { since: number; start: Point; path: Point[] };
  private strayed: Point = [0, 0];

  constructor(
    private readonly toolbox: Toolbox,
    private readonly viewport: Viewport,
  ) {}

  down(id: number, at: Point, time: number): void {
    this.fingers.set(id, at);
    this.held = this.fingers.size === 1 ? { since: time, start: at, path: [] } : undefined;
    this.strayed = [0, 0];
    this.toolbox.cancelGesture();
  }

  move(id: number, at: Point, time: number): void {
    const from = this.fingers.get(id);
    if (!from) return;
    this.fingers.set(id, at);
    const other = [...this.fingers].find(([finger]) => finger !== id)?.[1];

    if (other) {
      if (this.fingers.size === 2) this.pinch(from, at, other);
    } else if (this.held) {
      this.held.path.push(at);
      const { since, start } = this.held;
      if (time - since >= HOLD_MS && distance(start, at) >= SLOP_PX) this.release();
    } else {
      this.toolbox.gesture.value?.move(at);
    }
  }

  up(id: number): void {
    this.release();
    this.toolbox.finishGesture();
    this.fingers.delete(id);
  }

  cancel(id: number): void {
    this.held = undefined;
    this.fingers.delete(id);
  }

  private release(): void {
    if (!this.held) return;
    this.toolbox.beginGesture(this.held.start);
    for (const at of this.held.path) this.toolbox.gesture.value?.move(at);
    this.held = undefined;
  }

  /** One finger moved while the other stood still. */
  private pinch(from: Point, to: Point, other: Point): void {
    const { viewport } = this;
    const middle: Point = [(to[0] + other[0]) / 2, (to[1] + other[1]) / 2];
    const by: Point = [(to[0] - from[0]) / 2, (to[1] - from[1]) / 2];
    this.strayed = shiftedPoint(this.strayed, by);
    if (!viewport.tracked.value || Math.hypot(...this.strayed) > TRACKING_SLOP_PX) viewport.pan(by);
    viewport.zoom(Math.max(distance(to, other), 1) / Math.max(distance(from, other), 1), middle);
  }
}
