import { cellAt, contains, type Point } from "../protocol/geometry";
import { clipLine, type Span, strokeSpans } from "../protocol/stroke";
import type { Editor } from "./editor";

/** One drag of a tool. Its points are in CSS pixels. */
export interface Gesture {
  move(to: Point): void;
  /** The pointer was released. */
  finish?(): void;
  /** The drag was called off: leave no trace of it. */
  cancel?(): void;
}

export interface Tool {
  /** The CSS cursor over the world. */
  cursor: string;
  begin(editor: Editor, at: Point, species: number): Gesture;
  /** The cells that a press on `cell` would paint. */
  preview?(editor: Editor, cell: Point): Span[];
}

export const hand: Tool = {
  cursor: "grab",

  begin({ viewport }, at) {
    let last = at;
    return {
      move(to) {
        viewport.pan([to[0] - last[0], to[1] - last[1]]);
        last = to;
      },
    };
  },
};

export const brush: Tool = {
  cursor: "crosshair",

  begin({ session, viewport, brushSize }, at, species) {
    let last = cellAt(viewport.toWorld(at));
    let unsent = [last];
    let request = 0;
    let hasSent = false;
    // Random, as the player's other tabs and earlier visits number their strokes too.
    const gesture = Math.floor(Math.random() * 2 ** 32);

    const send = () => {
      for (const points of clipLine(unsent, session.scene.size.value)) {
        const paint = { type: "paint", species, points, size: brushSize.value } as const;
        if (session.submit(paint, gesture)) hasSent = true;
      }
      unsent = [];
    };
    send();

    return {
      move(to) {
        const cell = cellAt(viewport.toWorld(to));
        if (cell[0] === last[0] && cell[1] === last[1]) return;
        // One submission per frame, each starting where the one before ended.
        if (unsent.length === 0) {
          unsent.push(last);
          request = requestAnimationFrame(send);
        }
        unsent.push(cell);
        last = cell;
      },
      finish: send,
      cancel() {
        cancelAnimationFrame(request);
        if (hasSent) session.submit({ type: "undo" });
      },
    };
  },

  preview({ session, brushSize }, cell) {
    const world = session.scene.size.value;
    if (!contains(world, cell)) return [];
    return strokeSpans({ points: [cell], size: brushSize.value }, world);
  },
};
