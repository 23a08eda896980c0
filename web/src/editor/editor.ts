import { computed, signal } from "@preact/signals";
import { cellAt, type Point } from "../protocol/geometry";
import type { Preview } from "../view/guide-layer";
import { Viewport } from "../view/viewport";
import type { Session } from "../world/session";
import { brush, type Gesture, hand, type Tool } from "./tools";

const EMPTY_SPACE = 0;

/** What is this player's alone: the tool in hand, the view, and the gesture under way. */
export class Editor {
  readonly viewport: Viewport;
  readonly chosenTool = signal(brush);
  readonly species = signal(1);
  readonly brushSize = signal(3);
  readonly drawer = signal<"help">();
  /** Where the pointer is over the stage, in CSS pixels. */
  readonly pointer = signal<Point>();
  readonly gesture = signal<Gesture & { tool: Tool; species: number }>();

  /** Those who cannot paint can still look around. */
  readonly tool = computed(() => (this.session.canEdit.value ? this.chosenTool.value : hand));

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
