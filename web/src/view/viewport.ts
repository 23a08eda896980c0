import { computed, type ReadonlySignal, signal } from "@preact/signals";
import type { Size } from "../protocol/generated";
import { clamp, type Point } from "../protocol/geometry";
import { type Camera, fitted, keptInSight, type Rect, snapScale, toWorld, zoomed } from "./camera";

/** The window, in device pixels. */
export interface Screen extends Size {
  /** Device pixels per CSS pixel. */
  ratio: number;
  /** The part that no controls cover. */
  clearing: Rect;
}

const LARGEST_CELL_PX = 64;
const KEPT_IN_SIGHT_PX = 64;
const ZOOM_STEP = 1.3;

/** What the player looks at. Its methods take CSS pixels, as events give them. */
export class Viewport {
  readonly screen = signal<Screen>({
    width: 1,
    height: 1,
    ratio: 1,
    clearing: { x: 0, y: 0, width: 1, height: 1 },
  });

  /** Until the player pans or zooms, the world stays fitted to the window. */
  private readonly chosen = signal<Camera>();

  private readonly fitting = computed(() => {
    const { width, height } = this.world.value;
    return fitted({ width: width || 1, height: height || 1 }, this.screen.value.clearing);
  });

  /** Its corner lies on a whole pixel, which keeps cells crisp. */
  readonly camera = computed<Camera>(() => {
    const { x, y, scale } = this.exact;
    return { x: Math.round(x), y: Math.round(y), scale };
  });

  constructor(private readonly world: ReadonlySignal<Size>) {
    // After a resize, what was in view has moved or is gone.
    computed(() => `${world.value.width}×${world.value.height}`).subscribe(() => this.fit());
  }

  toWorld(at: Point): Point {
    return toWorld(this.camera.value, this.toDevice(at));
  }

  fit(): void {
    this.chosen.value = undefined;
  }

  pan(by: Point): void {
    const { x, y, scale } = this.exact;
    const [across, down] = this.toDevice(by);
    this.chosen.value = { x: x + across, y: y + down, scale };
  }

  /** Follows a pinch exactly. */
  zoom(factor: number, at: Point): void {
    this.zoomTo(this.exact.scale * factor, at);
  }

  /** Zooms by one notch, at the middle unless told where. */
  zoomStep(direction: number, at?: Point): void {
    this.zoomTo(snapScale(this.exact.scale * ZOOM_STEP ** direction), at);
  }

  private zoomTo(wanted: number, at?: Point): void {
    const { ratio, clearing } = this.screen.value;
    const fit = this.fitting.value.scale;
    const scale = clamp(wanted, fit / 2, Math.max(fit, Math.round(LARGEST_CELL_PX * ratio)));
    const middle: Point = [clearing.x + clearing.width / 2, clearing.y + clearing.height / 2];
    this.chosen.value = zoomed(this.exact, scale, at ? this.toDevice(at) : middle);
  }

  private get exact(): Camera {
    const chosen = this.chosen.value;
    if (!chosen) return this.fitting.value;
    const { clearing, ratio } = this.screen.value;
    return keptInSight(chosen, this.world.value, clearing, KEPT_IN_SIGHT_PX * ratio);
  }

  private toDevice([x, y]: Point): Point {
    const { ratio } = this.screen.value;
    return [x * ratio, y * ratio];
  }
}
