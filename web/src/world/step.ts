import type { Area, Figure } from "../protocol/generated";
import type { Point } from "../protocol/geometry";

/** One use of a tool. */
export interface Step {
  figures: Figure[];
  /** The world's origin when it was drawn. */
  origin: Point;
  /** Where it took the selection's box from, and where to. */
  move?: { from: Area; to: Area };
}
