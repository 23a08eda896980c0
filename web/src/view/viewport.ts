import { computed, type ReadonlySignal, signal } from "@preact/signals";
import type { Size } from "../protocol/generated";
import { cellAt, clamp, type Point } from "../protocol/geometry";
import {
  type Camera,
  covering,
  fitted,
  keptVisible,
  type Rect,
  snapScale,
  toWorld,
  zoomed,
} from "./camera";

/** The screen, in device pixels. */
export interface Screen extends Size {
  /** Device pixels per CSS pixel. */
  ratio: number;
  /** The part that no controls cover. */
  freeArea: Rect;
}

const LARGEST_CELL_PX = 64;
const KEPT_VISIBLE_PX = 64;
const ZOOM_STEP = 1.3;
/** A screen with a side shorter than this is a phone's. */
const PHONE_PX = 500;
const TINY_CELL_PX = 4;

/** What the player looks at. Its methods take CSS pixels, as events give them. */
export class Viewport {
  readonly screen = signal<Screen>({
    width: 1,
    height: 1,
    ratio: 1,
    freeArea: { x: 0, y: 0, width: 1, height: 1 },
  });

  /** Until the player pans or zooms, the world stays fitted to the screen. */
  private readonly chosen = signal<Camera>();

  /** Cells that stay fitted to the screen instead, until the player moves. */
  private readonly shown = signal<Rect>();
  private readonly moveListeners = new Set<() => void>();

  private readonly fitting = computed(() => {
    const { width, height } = this.world.value;
    return fitted({ width: width || 1, height: height || 1 }, this.screen.value.freeArea);
  });

  /** It may cover a phone's screen rather than fit it, until the player first moves. */
  private readonly mayCover = signal(false);

  /** Covering is for a world whose shape would leave half the room unused, with tiny cells. */
  private readonly resting = computed(() => {
    const [fit, world] = [this.fitting.value, this.world.value];
    const { width, height, ratio, freeArea } = this.screen.value;
    const share =
      (world.width * world.height * fit.scale ** 2) / (freeArea.width * freeArea.height);
    const isPhone = Math.min(width, height) < PHONE_PX * ratio;
    const isPoorFit = share > 0 && share < 0.5 && fit.scale < TINY_CELL_PX * ratio;
    return this.mayCover.value && isPhone && isPoorFit ? covering(world, freeArea) : fit;
  });

  /** Its corner lies on a whole pixel, which keeps cells crisp. */
  readonly camera = computed<Camera>(() => {
    const { x, y, scale } = this.exact;
    return { x: Math.round(x), y: Math.round(y), scale };
  });

  /** The cells that the free area spans, in the world or beyond it. */
  readonly area = computed<Rect>(() => {
    const camera = this.camera.value;
    const { freeArea } = this.screen.value;
    const [x, y] = toWorld(camera, [freeArea.x, freeArea.y]);
    return { x, y, width: freeArea.width / camera.scale, height: freeArea.height / camera.scale };
  });

  constructor(
    private readonly world: ReadonlySignal<Size>,
    { fillsPhone = false } = {},
  ) {
    this.mayCover.value = fillsPhone;
    // After a resize, what was in view has moved or is gone.
    computed(() => `${world.value.width}×${world.value.height}`).subscribe(() =>
      this.choose(undefined),
    );
  }

  /** Hears of each pan, zoom and fit that the player makes. */
  onMove(listener: () => void): void {
    this.moveListeners.add(listener);
  }

  toWorld(at: Point): Point {
    return toWorld(this.camera.value, this.toDevice(at));
  }

  /** The cell under a point in CSS pixels. */
  cellAt(at: Point): Point {
    return cellAt(this.toWorld(at));
  }

  fit(): void {
    this.move(undefined);
  }

  /** Brings a place in the world to the middle. */
  centerOn(place: Point): void {
    this.move(this.centered(place, this.exact.scale));
  }

  /** Fits some cells to the free area. This is no move of the player's. */
  show(cells: Rect): void {
    this.shown.value = cells;
  }

  pan(by: Point): void {
    const { x, y, scale } = this.exact;
    const [across, down] = this.toDevice(by);
    this.move({ x: x + across, y: y + down, scale });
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
    this.move(zoomed(this.exact, this.allowed(wanted), at ? this.toDevice(at) : this.middle));
  }

  private move(to: Camera | undefined): void {
    this.mayCover.value = false;
    this.choose(to);
    for (const listener of this.moveListeners) listener();
  }

  private choose(camera: Camera | undefined): void {
    this.chosen.value = camera;
    this.shown.value = undefined;
  }

  private framing({ x, y, width, height }: Rect): Camera {
    const { freeArea } = this.screen.value;
    const scale = this.allowed(Math.min(freeArea.width / width, freeArea.height / height));
    return this.centered([x + width / 2, y + height / 2], scale);
  }

  private allowed(scale: number): number {
    const fit = this.fitting.value.scale;
    const largest = Math.round(LARGEST_CELL_PX * this.screen.value.ratio);
    return clamp(scale, fit / 2, Math.max(fit, largest));
  }

  private centered([x, y]: Point, scale: number): Camera {
    const [across, down] = this.middle;
    return { x: across - x * scale, y: down - y * scale, scale };
  }

  private get middle(): Point {
    const { x, y, width, height } = this.screen.value.freeArea;
    return [x + width / 2, y + height / 2];
  }

  private get exact(): Camera {
    const chosen = this.shown.value ? this.framing(this.shown.value) : this.chosen.value;
    if (!chosen) return this.resting.value;
    const { freeArea, ratio } = this.screen.value;
    return keptVisible(chosen, this.world.value, freeArea, KEPT_VISIBLE_PX * ratio);
  }

  private toDevice([x, y]: Point): Point {
    const { ratio } = this.screen.value;
    return [x * ratio, y * ratio];
  }
}
