// Tools that show a ghost during the drag, and draw when it ends.

import { computed, signal } from "@preact/signals";
import { areaBetween } from "../../protocol/area";
import type { Figure } from "../../protocol/generated";
import { contains, type Point } from "../../protocol/geometry";
import { clipLine } from "../../protocol/stroke";
import type { Setting, Tool, ToolContext } from "./tool";

interface Drag {
  from: Point;
  to: Point;
  species: number;
}

export const line = dragging(["size", "mirror", "draft"], (context, { from, to, species }) => {
  const cells = clipLine([from, to], context.session.scene.size.value).flat();
  if (cells.length === 0) return undefined;
  const { lineSize, mirror } = context.settings;
  const points = [...cells.slice(0, 1), ...cells.slice(-1)];
  const hexagonal = context.session.palette.value?.hexagonal;
  return { type: "paint", species, points, size: lineSize.value, hexagonal, mirror: mirror.value };
});

export const rectangle = shape("rectangle");
export const ellipse = shape("ellipse");

export const scatter = dragging(["density", "draft"], ({ settings }, { from, to, species }) => ({
  type: "scatter",
  species,
  area: areaBetween(from, to),
  percent: settings.density.value,
  seed: settings.seed.value,
}));

export const flood: Tool = {
  ...dragging(["mirror", "draft"], (context, { to, species }) => floodAt(context, to, species)),
  spansCells: false,
  hover: (context, cell, species) => listOf(floodAt(context, cell, species)),
};

function floodAt(
  { session, settings }: ToolContext,
  at: Point,
  species: number,
): Figure | undefined {
  if (!contains(session.scene.size.value, at)) return undefined;
  return { type: "fill", species, at, mirror: settings.mirror.value };
}

function shape(type: "rectangle" | "ellipse"): Tool {
  return dragging(["size", "filled", "mirror", "draft"], ({ settings }, { from, to, species }) => ({
    type,
    species,
    area: areaBetween(from, to),
    outline: settings.filled.value ? undefined : settings.lineSize.value,
    mirror: settings.mirror.value,
  }));
}

function dragging(
  settings: Setting[],
  figureOf: (context: ToolContext, drag: Drag) => Figure | undefined,
): Tool {
  return {
    cursor: "crosshair",
    settings,
    spansCells: true,

    begin(context, at, species) {
      const from = context.viewport.cellAt(at);
      const to = signal(from);
      const figures = computed(() => listOf(figureOf(context, { from, to: to.value, species })));
      return {
        figures,
        move: (at) => (to.value = context.viewport.cellAt(at)),
        finish: () => context.drawing.draw(figures.value),
      };
    },

    preview: ({ session }, [x, y], isDragging) =>
      isDragging || !contains(session.scene.size.value, [x, y])
        ? []
        : [{ y, left: x, right: x + 1 }],
  };
}

function listOf(figure: Figure | undefined): Figure[] {
  return figure ? [figure] : [];
}
