import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import { middleOf, nearestIn, reachOf } from "../protocol/area";
import type { Area, Palette, Size } from "../protocol/generated";
import { clamp, type Point, type World } from "../protocol/geometry";
import {
  anchored,
  type Camera,
  cellShownAt,
  covering,
  extentOf,
  fitted,
  keptVisible,
  type Rect,
  snapScale,
  spanOf,
  toWorld,
  zoomed,
} from "./camera";
import { hexagonsFor } from "./hexagons/load";

/** The screen, in device pixels. */
export interface Screen extends Size {
  /** Device pixels per CSS pixel. */
  ratio: number;
  /** The part that no controls cover. */
  freeArea: Rect;
}

interface Options {
  fillsPhone?: boolean;
  /** It says whether cells are hexagons. */
  palette?: ReadonlySignal<Palette | undefined>;
  /** The box around the cells of an endless world, which is what Fit shows there. */
  bounds?: ReadonlySignal<Area | undefined>;
}

/** Something that moves, and that the view stays on. */
export interface Tracked {
  place: Point;
  /** The view zooms out to this scale while it is closer. */
  largestScale: number;
  /** How far the view is about to move, in whole cells. What it shows there is fetched early. */
  ahead: Point;
}

const LARGEST_CELL_PX = 64;
const KEPT_VISIBLE_PX = 64;
const ZOOM_STEP = 1.3;
/** A screen with a side shorter than this is a phone's. */
const PHONE_PX = 500;
const TINY_CELL_PX = 4;
/** Fit leaves room around the cells of an endless world: by this factor, and so many cells more. */
const FIT_ROOM = 1.15;
const FIT_MARGIN = 32;

/** What the player looks at. Its methods take CSS pixels, as events give them. */
export class Viewport {
  readonly screen = signal<Screen>({
    width: 1,
    height: 1,
    ratio: 1,
    freeArea: { x: 0, y: 0, width: 1, height: 1 },
  });

  /** The code that draws hexagons, if the cells are such: `null` while it is on its way. */
  readonly hexagons = computed(() => hexagonsFor(this.options.palette?.value));
  private readonly hexagonal = computed(() => this.hexagons.value !== undefined || undefined);

  /** Until the player pans or zooms, the world stays fitted to the screen. */
  private readonly chosen = signal<Camera>();

  /** Cells that stay fitted to the screen instead, until the player moves. */
  private readonly shown = signal<Rect>();
  /** A zoom keeps it, and any other move of the player's ends it. */
  readonly tracked = signal<Tracked>();
  private readonly moveListeners = new Set<() => void>();

  private readonly fitting = computed(() => {
    const { width, height } = this.world.value;
    const world = { width: width || 1, height: height || 1 };
    return fitted(world, this.screen.value.freeArea, this.hexagonal.value);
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
    return this.mayCover.value && isPhone && isPoorFit
      ? covering(world, freeArea, fit.hexagonal)
      : fit;
  });

  /** Its corner lies on a whole pixel, which keeps cells crisp. */
  readonly camera = computed<Camera>(() => {
    const { exact } = this;
    return { ...exact, x: Math.round(exact.x), y: Math.round(exact.y) };
  });

  /** The cells that the free area spans, in the world or beyond it, along its middle row and column. */
  readonly area = computed<Rect>(() => {
    const camera = this.camera.value;
    const { width, height } = spanOf(camera, this.screen.value.freeArea);
    const [x, y] = toWorld(camera, this.middle);
    return { x: x - width / 2, y: y - height / 2, width, height };
  });

  constructor(
    readonly world: ReadonlySignal<World>,
    private readonly options: Options = {},
  ) {
    this.mayCover.value = options.fillsPhone ?? false;
    // After a resize or a change of the cells' shape, what was in view has moved or is gone.
    computed(() => {
      const { width, height, endless } = world.value;
      return `${width}×${height} ${endless} ${this.hexagonal.value}`;
    }).subscribe(() => this.choose(undefined));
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
    const [cell, world] = [cellShownAt(this.camera.value, this.toWorld(at)), this.world.value];
    // Beyond an endless world, the numbers would be too large for the server to read.
    return world.endless ? nearestIn(reachOf(world), cell) : cell;
  }

  fit(): void {
    const cells = this.options.bounds?.value;
    this.move(cells && this.withRoomAround(cells));
  }

  /** Fits the world, or the home area of an endless one. */
  goHome(): void {
    this.move(undefined);
  }

  /** Leaves the view where the tracking has brought it. */
  stopTracking(): void {
    if (this.tracked.value) this.choose(this.exact);
  }

  /** Brings a place in the world to the middle. */
  centerOn(place: Point): void {
    this.move(this.centered(place, this.exact.scale));
  }

  /** Fits some cells to the free area. This is no move of the player's. */
  show(cells: Rect): void {
    this.tracked.value = undefined;
    this.shown.value = cells;
  }

  /** Like `show`, with room for the corners of a slanted area too. */
  showWhole(cells: Rect): void {
    const slant = this.hexagonal.value ? cells.height / 2 : 0;
    this.show({ ...cells, x: cells.x - slant / 2, width: cells.width + slant });
  }

  pan(by: Point): void {
    const { exact } = this;
    const [across, down] = this.toDevice(by);
    this.move({ ...exact, x: exact.x + across, y: exact.y + down });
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
    const tracked = this.tracked.value;
    batch(() => {
      this.move(zoomed(this.exact, this.allowed(wanted), at ? this.toDevice(at) : this.middle));
      this.tracked.value = tracked;
    });
  }

  private move(to: Camera | undefined): void {
    this.mayCover.value = false;
    this.choose(to);
    for (const listener of this.moveListeners) listener();
  }

  private choose(camera: Camera | undefined): void {
    batch(() => {
      this.chosen.value = camera;
      this.shown.value = this.tracked.value = undefined;
    });
  }

  private withRoomAround(cells: Area): Camera {
    const { width, height } = extentOf(cells, this.hexagonal.value);
    const { freeArea } = this.screen.value;
    const along = (pixels: number, length: number) => pixels / (length * FIT_ROOM + FIT_MARGIN);
    const scale = Math.min(along(freeArea.width, width), along(freeArea.height, height));
    return this.centered(middleOf(cells), this.allowed(snapScale(scale, Math.floor)));
  }

  private framing(cells: Rect): Camera {
    const room = spanOf({ scale: 1, hexagonal: this.hexagonal.value }, this.screen.value.freeArea);
    const scale = this.allowed(Math.min(room.width / cells.width, room.height / cells.height));
    return this.centered(middleOf(cells), scale);
  }

  private allowed(scale: number): number {
    const fit = this.fitting.value.scale;
    const largest = Math.round(LARGEST_CELL_PX * this.screen.value.ratio);
    const world = this.world.value;
    const all = world.endless ? fitted(reachOf(world), this.screen.value.freeArea).scale : fit;
    return clamp(scale, all / 2, Math.max(fit, largest));
  }

  private centered(place: Point, scale: number): Camera {
    return anchored({ scale, hexagonal: this.hexagonal.value }, place, this.middle);
  }

  private get middle(): Point {
    return middleOf(this.screen.value.freeArea);
  }

  private get exact(): Camera {
    const chosen = this.shown.value ? this.framing(this.shown.value) : this.chosen.value;
    const tracked = this.tracked.value;
    if (tracked) {
      const { scale } = chosen ?? this.resting.value;
      return this.centered(tracked.place, Math.min(scale, tracked.largestScale));
    }
    if (!chosen) return this.resting.value;
    const { freeArea, ratio } = this.screen.value;
    return keptVisible(chosen, this.world.value, freeArea, KEPT_VISIBLE_PX * ratio);
  }

  private toDevice([x, y]: Point): Point {
    const { ratio } = this.screen.value;
    return [x * ratio, y * ratio];
  }
}
