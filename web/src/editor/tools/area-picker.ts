import { signal } from "@preact/signals";
import { areaBetween, overlap, wholeOf } from "../../protocol/area";
import type { Area } from "../../protocol/generated";
import type { Point } from "../../protocol/geometry";
import type { Tool } from "./tool";

/** Lets the player drag out one area, in place of using the tool in hand. */
export class AreaPicker {
  /** What gets the area, while one is asked for. */
  readonly asker = signal<(area: Area) => void>();
  /** The part of the drag under way that is in the world. Whoever asked draws it. */
  readonly dragged = signal<Area>();

  ask(onPicked: (area: Area) => void): void {
    this.asker.value = onPicked;
  }

  cancel(): void {
    this.asker.value = undefined;
    this.dragged.value = undefined;
  }

  readonly tool: Tool = {
    cursor: "crosshair",
    spansCells: true,
    begin: ({ viewport, session }, at) => {
      const from = viewport.cellAt(at);
      const move = (to: Point) => {
        const area = areaBetween(from, viewport.cellAt(to));
        this.dragged.value = overlap(area, wholeOf(session.scene.size.value));
      };
      move(at);
      return {
        move,
        finish: () => {
          const [area, asker] = [this.dragged.value, this.asker.value];
          if (!area) return;
          this.cancel();
          asker?.(area);
        },
        cancel: () => (this.dragged.value = undefined),
      };
    },
  };
}
