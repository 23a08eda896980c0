// Reads the pictures in which the server sends plans, ground and the look ahead.

import { areaBetween } from "../protocol/area";
import type { Area, Ghost, Size } from "../protocol/generated";
import { clamp, type Point } from "../protocol/geometry";
import { runsOf } from "../protocol/ghost";

export interface Cell {
  x: number;
  y: number;
  species: number;
}

/** Of a picture at full detail. */
export function cellsOf(ghost: Ghost | null | undefined): Cell[] {
  if (!ghost) return [];
  const { x, y, width } = ghost.area;
  const cells: Cell[] = [];
  for (const { start, end, value } of runsOf(ghost)) {
    for (let dot = start; value > 1 && dot < end; dot++) {
      cells.push({ x: x + (dot % width), y: y + Math.floor(dot / width), species: value - 1 });
    }
  }
  return cells;
}

/** Whether some of the planned life has at most one neighbour, and helps no birth either. */
export function hasLoneCells(planned: Cell[], isAlive: (cell: Point) => boolean): boolean {
  const isLife = (x: number, y: number) =>
    isAlive([x, y]) || planned.some((cell) => cell.x === x && cell.y === y);
  // A birth takes three parents, which lie within two cells of each other.
  const lifeNear = ({ x, y }: Cell) =>
    Array.from({ length: 25 }).filter((_, at) =>
      isLife(x - 2 + (at % 5), y - 2 + Math.floor(at / 5)),
    ).length;
  return planned.some((cell) => lifeNear(cell) < 3);
}

/** All of the ground with a margin, or if that exceeds `most`, the part around its middle. */
export function closeUpOf(ground: Cell[], most: Size): Area | undefined {
  if (ground.length === 0) return undefined;
  const span = (places: number[], room: number) => {
    const [first, last] = [Math.min(...places) - 1, Math.max(...places) + 1];
    if (last - first < room) return [first, last] as const;
    const mean = places.reduce((sum, place) => sum + place) / places.length;
    const start = clamp(Math.round(mean - room / 2), first, last + 1 - room);
    return [start, start + room - 1] as const;
  };
  const [left, right] = span(
    ground.map(({ x }) => x),
    most.width,
  );
  const [top, bottom] = span(
    ground.map(({ y }) => y),
    most.height,
  );
  return areaBetween([left, top], [right, bottom]);
}
