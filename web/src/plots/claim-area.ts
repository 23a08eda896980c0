// The rectangle that a player marks for a plot.

import { encloses, nearestIn, overlap, reachOf } from "../protocol/area";
import type { Area, Plot } from "../protocol/generated";
import { clamp, type Point, type World } from "../protocol/geometry";

/** From one corner towards another. It stops growing at the world's border and at `maxCells`. */
export function draggedArea(from: Point, to: Point, world: World, maxCells: number): Area {
  const [[fromX, fromY], [toX, toY]] = [
    nearestIn(reachOf(world), from),
    nearestIn(reachOf(world), to),
  ];
  const [across, down] = [Math.abs(toX - fromX) + 1, Math.abs(toY - fromY) + 1];
  const shrink = Math.min(Math.sqrt(maxCells / (across * down)), 1);
  const height = clamp(Math.round(down * shrink), 1, maxCells);
  const width = Math.min(across, Math.floor(maxCells / height));
  const x = toX < fromX ? fromX - width + 1 : fromX;
  const y = toY < fromY ? fromY - height + 1 : fromY;
  return { x, y, width, height };
}

/** What a click marks: the largest square, but no more than half of the world each way. */
export function squareAround([x, y]: Point, world: World, maxCells: number): Area {
  const side = Math.floor(Math.min(Math.sqrt(maxCells), world.width / 2, world.height / 2));
  const half = Math.floor(side / 2);
  return movedArea({ x, y, width: side, height: side }, [-half, -half], world);
}

export function movedArea(area: Area, [across, down]: Point, world: World): Area {
  const reach = reachOf(world);
  const x = clamp(area.x + across, reach.x, reach.x + reach.width - area.width);
  const y = clamp(area.y + down, reach.y, reach.y + reach.height - area.height);
  return { ...area, x, y };
}

export function whyNotThere(area: Area, world: World, plots: Plot[]): string | undefined {
  if (!encloses(reachOf(world), area)) return "That lies outside the world.";
  const other = plots.find((plot) => overlap(plot.area, area));
  return other && `That overlaps ${other.owner.name}’s plot.`;
}
