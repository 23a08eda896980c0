// Where a spaceship is in any generation, and whether the cells on show bear that out.

import { covers, grown, middleOf } from "../../protocol/area";
import { paneArea } from "../../protocol/chunks";
import type { Area, Size } from "../../protocol/generated";
import { contains, type Point } from "../../protocol/geometry";
import { shiftedArea, shiftedPoint } from "../../protocol/origin";
import { EMPTY_SPACE } from "../../protocol/planes";
import type { Scene } from "../../world/scene";

/** A ship as it was seen in one generation. */
export interface Sighting {
  generation: number;
  box: Area;
  cells: Point[];
}

export interface Course extends Sighting {
  period: number;
  displacement: Point;
}

/** How far a ship's other phases are looked for around its box, beyond the way that it goes. */
const PHASE_MARGIN = 3;

/** How far it flies in so many generations, on average. */
export function flownIn({ period, displacement: [x, y] }: Course, generations: number): Point {
  return [(x * generations) / period, (y * generations) / period];
}

/** Its middle, which moves evenly although its cells do not. */
export function placeAt(course: Course, generation: number, torus?: Size): Point {
  const flown = flownIn(course, generation - course.generation);
  return wrapped(shiftedPoint(middleOf(course.box), flown), torus);
}

export function wrapped([x, y]: Point, torus?: Size): Point {
  const within = (at: number, side: number) => ((at % side) + side) % side;
  return torus ? [within(x, torus.width), within(y, torus.height)] : [x, y];
}

/** Whether the scene shows that the ship is not where it should be. What is not held shows nothing. */
export function isMissing(
  course: Course,
  scene: Pick<Scene, "generation" | "size" | "viewPane" | "shownAt">,
  torus?: Size,
): boolean {
  const [pane, world] = [scene.viewPane, scene.size.value];
  if (!pane) return false;
  const elapsed = scene.generation.value - course.generation;
  const flown = flownIn(course, elapsed).map(Math.round) as Point;
  const held = paneArea(pane);
  const isEmpty = (place: Point) => {
    const cell = wrapped(place, torus);
    return !contains(world, cell) || (covers(held, cell) && scene.shownAt(cell) === EMPTY_SPACE);
  };
  if (pane.level === 0 && elapsed % course.period === 0) {
    return course.cells.some((cell) => isEmpty(shiftedPoint(cell, flown)));
  }

  const dot = 2 ** pane.level;
  const margin = PHASE_MARGIN + Math.max(...course.displacement.map(Math.abs)) + dot;
  const { x, y, width, height } = grown(shiftedArea(course.box, flown), margin);
  for (let row = y; row < y + height; row += dot) {
    for (let column = x; column < x + width; column += dot) {
      if (!isEmpty([column, row])) return false;
    }
  }
  return true;
}
