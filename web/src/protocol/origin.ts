// A world's origin is where its top left cell lies on a plane that stays put through resizes.

import type { Area, Figure } from "./generated";
import { contains, type Point, type World } from "./geometry";
import { clipLine } from "./stroke";

/** How far the cells moved when the origin changed. */
export function shiftBetween(before: Point, after: Point): Point {
  return [before[0] - after[0], before[1] - after[1]];
}

export function shiftedPoint([x, y]: Point, [across, down]: Point): Point {
  return [x + across, y + down];
}

export function shiftedArea(area: Area, [across, down]: Point): Area {
  return { ...area, x: area.x + across, y: area.y + down };
}

/** The figure over the same cells, without the parts that the server would refuse as outside. */
export function shiftedFigure(figure: Figure, by: Point, world: World): Figure[] {
  if (figure.type === "paint") {
    const points = figure.points.map((point) => shiftedPoint(point, by));
    const isInside = points.every((point) => contains(world, point));
    return (isInside ? [points] : clipLine(points, world)).map((points) => ({ ...figure, points }));
  }
  if ("area" in figure) return [{ ...figure, area: shiftedArea(figure.area, by) }];
  const at = shiftedPoint(figure.at, by);
  return figure.type === "fill" && !contains(world, at) ? [] : [{ ...figure, at }];
}
