import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { middleOf } from "../protocol/area";
import { middleOfCell, type Point, type World } from "../protocol/geometry";
import { cellShownAt, visibleCells } from "../view/camera";
import type { Viewport } from "../view/viewport";

/** Where the player points, by mouse, finger or keyboard. */
export class Pointer {
  /** Over the stage, in CSS pixels. */
  readonly onScreen = signal<Point>();
  /** The keyboard's cursor, which goes first while it shows. */
  readonly keyCell = signal<Point>();

  /** In cells. */
  readonly inWorld = computed<Point | undefined>(() => {
    if (this.keyCell.value) return middleOfCell(this.keyCell.value);
    return this.onScreen.value && this.viewport.toWorld(this.onScreen.value);
  });

  readonly cell = computed(
    () => this.inWorld.value && cellShownAt(this.viewport.camera.value, this.inWorld.value),
  );

  constructor(
    private readonly viewport: Viewport,
    private readonly world: ReadonlySignal<World>,
  ) {}

  /** Where the player points, or else the middle of what they see. */
  get focalPoint(): Point {
    const { camera, screen } = this.viewport;
    return (
      this.inWorld.value ?? middleOf(visibleCells(camera.value, this.world.value, screen.value))
    );
  }
}
