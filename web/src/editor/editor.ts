import { computed, signal } from "@preact/signals";
import { cellAt, type Point } from "../protocol/geometry";
import { Sight } from "../sight/sight";
import type { Preview } from "../view/guide-layer";
import { Viewport } from "../view/viewport";
import type { Session } from "../world/session";
import { Errands } from "./errands";
import { brush, type Gesture, hand, type Tool } from "./tools";

const EMPTY_SPACE = 0;

/** A section of the drawer. */
export type Panel = "world" | "resize" | "saves" | "view" | "help";

/** What is this player's alone: the tool in hand, the view, and the gesture under way. */
export class Editor {
  readonly viewport: Viewport;
  readonly errands: Errands;
  readonly sight: Sight;
  readonly chosenTool = signal(brush);
  readonly species = signal(1);
  readonly brushSize = signal(3);
  readonly drawer = signal<Panel>();
  readonly timelineIsOpen = signal(false);
  /** Where the pointer is over the stage, in CSS pixels. */
  readonly pointer = signal<Point>();
  readonly gesture = signal<Gesture & { tool: Tool; species: number }>();

  /** Those who cannot paint can still look around. */
  readonly tool = computed(() => (this.session.canPaint.value ? this.chosenTool.value : hand));

  /** The tool in use and its species, which the mouse button can override for one gesture. */
  readonly active = computed(
    () => this.gesture.value ?? { tool: this.tool.value, species: this.species.value },
  );

  /** Where the pointer is in the world, in cells. */
  readonly pointedAt = computed(() => {
    const pointer = this.pointer.value;
    return pointer && this.viewport.toWorld(pointer);
  });

  readonly preview = computed<Preview | undefined>(() => {
    const { tool, species } = this.active.value;
    const at = this.pointedAt.value;
    const spans = at && tool.preview?.(this, cellAt(at));
    const color = this.session.palette.value?.species[species]?.color;
    return spans && color ? { spans, color } : undefined;
  });

  constructor(readonly session: Session) {
    this.viewport = new Viewport(session.scene.size);
    this.errands = new Errands(session);
    this.sight = new Sight(session, this.viewport);
  }

  open(panel: Panel): void {
    // The other panels act on the present, so that is what should be on show.
    if (panel !== "help" && panel !== "view") this.session.rewind.goTo();
    this.drawer.value = panel;
  }

  closeDrawer(): void {
    this.drawer.value = undefined;
  }

  showTimeline(shown: boolean): void {
    this.finishGesture();
    this.timelineIsOpen.value = shown;
    if (!shown) this.session.rewind.goTo();
  }

  /** Ends the innermost thing that is going on, and tells whether there was one. */
  backOut(): boolean {
    if (this.gesture.value) this.cancelGesture();
    else if (this.session.rewind.inPast.value) this.session.rewind.goTo();
    else if (this.timelineIsOpen.value) this.showTimeline(false);
    else return this.sight.backOut();
    return true;
  }

  beginGesture(at: Point, { tool = this.tool.value, erase = false } = {}): void {
    this.finishGesture();
    const species = erase ? EMPTY_SPACE : this.species.value;
    this.gesture.value = { ...tool.begin(this, at, species), tool, species };
  }

  finishGesture(): void {
    this.gesture.value?.finish?.();
    this.gesture.value = undefined;
  }

  cancelGesture(): void {
    this.gesture.value?.cancel?.();
    this.gesture.value = undefined;
  }
}
