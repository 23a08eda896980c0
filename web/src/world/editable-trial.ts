import type { ReadonlySignal } from "@preact/signals";
import type { Area } from "../protocol/generated";
import type { Point } from "../protocol/geometry";
import type { Patch } from "../protocol/rle";
import type { Step } from "./step";

/** What the tools need of a private trial, whose code is loaded later. */
export interface EditableTrial {
  canUndo: ReadonlySignal<boolean>;
  canRedo: ReadonlySignal<boolean>;
  edit(step: Step): void;
  undo(): Step | undefined;
  redo(): Step | undefined;
  read(area: Area): Patch | undefined;
  shownAt(cell: Point): number;
}
