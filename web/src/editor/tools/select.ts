import { areaBetween, covers, middleOf } from "../../protocol/area";
import type { Area } from "../../protocol/generated";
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
    return grabs ? carry(context, from, area) : mark(context, from);
  },
};

/** In hand while a pattern floats. It is put down where the pointer is released. */
export const place: Tool = {
  cursor: "move",

  begin(context, at) {
    const { floating } = context;
    const from = context.viewport.cellAt(at);
    const area = floating.area.value;
    // A lifted selection has a place of its own, so it does not jump to the pointer.
    const move = (to: Point) =>
      area && floating.pattern.value?.origin
        ? floating.moveTo(shifted(area, from, context.viewport.cellAt(to)))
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

/** The server has to read the cells before they float, and the drag may be over by then. */
function carry(context: ToolContext, from: Point, area: Area): Gesture {
  const { selection, floating } = context;
  let lifting: Promise<boolean> | undefined;
  const onceLifted = (act: () => void) => void lifting?.then((lifted) => lifted && act());
  return {
    move(at) {
      const to = context.viewport.cellAt(at);
      if (!isSamePoint(from, to)) lifting ??= floating.lift();
      onceLifted(() => floating.moveTo(shifted(area, from, to)));
    },
    finish: () => (lifting ? onceLifted(() => floating.place()) : selection.set()),
    cancel: () => onceLifted(() => floating.dismiss()),
  };
}

/** The middle of an area that was dragged. */
function shifted(area: Area, from: Point, to: Point): Point {
  const [x, y] = middleOf(area);
  return [x + to[0] - from[0], y + to[1] - from[1]];
}
