import { areaBetween, covers } from "../../protocol/area";
import { isSamePoint, type Point } from "../../protocol/geometry";
import type { Gesture, Tool, ToolContext } from "./tool";

/** A drag marks an area, or moves the one that it starts in. A click selects nothing. */
export const select: Tool = {
  cursor: "cell",
  spansCells: true,

  begin(context, at) {
    const from = context.viewport.cellAt(at);
    const area = context.selection.area.value;
    const grabs = area && covers(area, from) && context.session.canPaint.value;
    return grabs ? carry(context, from) : mark(context, from);
  },
};

/** In hand while a pattern floats. It is put down where the pointer is released. */
export const place: Tool = {
  cursor: "move",

  begin(context, at) {
    const { floating } = context;
    const from = context.viewport.cellAt(at);
    const start = floating.position;
    // A lifted selection has a place of its own, so it does not jump to the pointer.
    const move = (to: Point) =>
      floating.lifted.value
        ? floating.moveTo(dragged(start, from, context.viewport.cellAt(to)))
        : floating.follow(context.viewport.toWorld(to));
    move(at);
    return { move, finish: () => floating.place() };
  },
};

function mark(context: ToolContext, from: Point): Gesture {
  const { selection } = context;
  const before = selection.area.value;
  selection.set();
  return {
    move(at) {
      const to = context.viewport.cellAt(at);
      if (selection.area.value || !isSamePoint(from, to)) selection.set(areaBetween(from, to));
    },
    cancel: () => selection.set(before),
  };
}

function carry({ selection, floating, viewport }: ToolContext, from: Point): Gesture {
  let isLifted: boolean | undefined;
  let start = floating.position;
  // It is let go if its cells cannot be read.
  const whileLifted = (act: () => void) => isLifted && floating.lifted.value && act();
  return {
    move(at) {
      const to = viewport.cellAt(at);
      if (isLifted === undefined && !isSamePoint(from, to)) {
        isLifted = floating.lift();
        start = floating.position;
      }
      whileLifted(() => floating.moveTo(dragged(start, from, to)));
    },
    finish: () => (isLifted === undefined ? selection.set() : whileLifted(() => floating.place())),
    cancel: () => whileLifted(() => floating.dismiss()),
  };
}

function dragged([x, y]: Point, from: Point, to: Point): Point {
  return [x + to[0] - from[0], y + to[1] - from[1]];
}
