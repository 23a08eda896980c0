import type { ReadonlySignal } from "@preact/signals";
import { nearestIn, reachOf } from "../protocol/area";
import { cellAt, middleOfCell, type Point, type World } from "../protocol/geometry";
import { fromWorld } from "../view/camera";
import type { Viewport } from "../view/viewport";
import type { Floating } from "./floating";
import type { Pointer } from "./pointer";
import type { Toolbox } from "./toolbox";
import { hand } from "./tools/hand";

const PAN_PX = 24;
/** The view moves along when the cursor comes this close to the controls. */
const EDGE_PX = 8;

/** Stands in for the mouse: the arrow keys move it, and other keys press and release it. */
export class KeyCursor {
  constructor(
    private readonly world: ReadonlySignal<World>,
    private readonly viewport: Viewport,
    private readonly pointer: Pointer,
    private readonly floating: Floating,
    private readonly toolbox: Toolbox,
  ) {}

  /** An arrow key moves what is in hand: a floating pattern, the view, or else the cursor. */
  steer([across, down]: Point): void {
    const { floating, viewport } = this;
    const { tool, gesture } = this.toolbox;
    if (floating.pattern.value) {
      floating.nudge([across, down]);
    } else if (tool.value === hand) {
      viewport.pan([-across * PAN_PX, -down * PAN_PX]);
    } else {
      // The first press only shows where it is.
      const from = this.pointer.keyCell.value;
      const cell = this.moveTo(from ? [from[0] + across, from[1] + down] : this.start());
      gesture.value?.move(this.onScreen(cell));
    }
  }

  /** A click, or with a tool that needs a drag, the start or end of one. */
  press(): void {
    const { floating } = this;
    const { tool, gesture } = this.toolbox;
    if (floating.pattern.value && !gesture.value) {
      floating.place();
      return;
    }
    this.holdOrRelease();
    if (!tool.value.spansCells) this.toolbox.finishGesture();
  }

  holdOrRelease(): void {
    if (this.toolbox.gesture.value) this.toolbox.finishGesture();
    else
      this.toolbox.beginGesture(
        this.onScreen(this.moveTo(this.pointer.keyCell.value ?? this.start())),
      );
  }

  hide(): void {
    this.pointer.keyCell.value = undefined;
  }

  private start(): Point {
    return cellAt(this.pointer.focalPoint);
  }

  private moveTo(wanted: Point): Point {
    const cell = nearestIn(reachOf(this.world.value), wanted);
    this.pointer.keyCell.value = cell;
    this.bringIntoView(cell);
    return cell;
  }

  private bringIntoView(cell: Point): void {
    const { viewport } = this;
    const { freeArea, ratio } = viewport.screen.value;
    const [x, y] = this.onScreen(cell);
    const shortfall = (at: number, start: number, length: number) => {
      if (at < start / ratio) return start / ratio + EDGE_PX - at;
      return at > (start + length) / ratio ? (start + length) / ratio - EDGE_PX - at : 0;
    };
    const across = shortfall(x, freeArea.x, freeArea.width);
    const down = shortfall(y, freeArea.y, freeArea.height);
    if (across !== 0 || down !== 0) viewport.pan([across, down]);
  }

  /** The middle of a cell, in CSS pixels. */
  private onScreen(cell: Point): Point {
    const [x, y] = fromWorld(this.viewport.camera.value, middleOfCell(cell));
    const { ratio } = this.viewport.screen.value;
    return [x / ratio, y / ratio];
  }
}
