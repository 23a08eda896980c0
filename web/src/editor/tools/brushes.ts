import { computed, signal } from "@preact/signals";
import { MAX_BRUSH, type Paint, SPRAY_SPREAD } from "../../protocol/generated";
import { contains, isSamePoint, type Point } from "../../protocol/geometry";
import { EMPTY_SPACE } from "../../protocol/planes";
import { clipLine, strokeSpans } from "../../protocol/stroke";
import { randomUint32 } from "./settings";
import type { Gesture, Tool, ToolContext } from "./tool";

type Tip = Omit<Paint, "species" | "points">;
type Strokes = (line: Point[]) => ({ type: "paint" } & Paint)[];

const MOST_CELLS_PER_PX = 64;

function solidTip({ settings: { brushSize, square, mirror }, session }: ToolContext): Tip {
  const hexagonal = session.palette.value?.hexagonal;
  return { size: brushSize.value, square: square.value, hexagonal, mirror: mirror.value };
}

export const brush = brushWith(solidTip);
export const eraser: Tool = { ...brush, species: EMPTY_SPACE };
export const spray = brushWith((context) => ({
  ...solidTip(context),
  size: Math.min(context.settings.brushSize.value * SPRAY_SPREAD, MAX_BRUSH),
  spray: context.settings.seed.value,
}));

function brushWith(tipOf: (context: ToolContext) => Tip): Tool {
  return {
    cursor: "crosshair",
    settings: ["size", "square", "mirror", "draft"],
    isFreehand: true,

    begin(context, at, species) {
      const { camera, screen, world } = context.viewport;
      if (world.value.endless && screen.value.ratio / camera.value.scale > MOST_CELLS_PER_PX) {
        context.session.toasts.warn(
          "Zoom in to use a brush. From here, a stroke would be too long.",
        );
        return { move() {} };
      }
      const strokes: Strokes = (line) =>
        clipLine(line, context.session.scene.size.value).map((points) => ({
          type: "paint",
          species,
          points,
          ...tipOf(context),
        }));
      const stroke = context.drawing.holdsBack.value ? draftedStroke : liveStroke;
      return stroke(context, context.viewport.cellAt(at), strokes);
    },

    preview(context, cell) {
      const world = context.session.scene.size.value;
      if (!contains(world, cell)) return [];
      return strokeSpans({ points: [cell], ...tipOf(context) }, world);
    },
  };
}

/** Paints while it moves. */
function liveStroke(context: ToolContext, start: Point, strokes: Strokes): Gesture {
  const { session } = context;
  let last = start;
  let unsent = [last];
  let request = 0;
  let hasSent = false;
  let hasEnded = false;
  // Random, as the player's other tabs and earlier visits number their strokes too.
  const gesture = randomUint32();

  const send = () => {
    for (const paint of strokes(unsent)) {
      // Once the outbox is full the stroke ends, rather than going on with a gap.
      hasEnded ||= !session.submit(paint, gesture);
      hasSent ||= !hasEnded;
    }
    unsent = [];
  };
  send();

  return {
    move(to) {
      const cell = context.viewport.cellAt(to);
      if (isSamePoint(cell, last)) return;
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
      if (hasSent) session.submit({ type: "undo" }, gesture);
    },
  };
}

function draftedStroke(context: ToolContext, start: Point, strokes: Strokes): Gesture {
  const line = signal([start]);
  const figures = computed(() => strokes(line.value));
  return {
    figures,
    move(to) {
      const cell = context.viewport.cellAt(to);
      if (!isSamePoint(cell, line.value.at(-1))) line.value = [...line.value, cell];
    },
    finish: () => context.drawing.draw(figures.value),
  };
}
