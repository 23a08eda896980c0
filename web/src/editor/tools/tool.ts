import type { ReadonlySignal } from "@preact/signals";
import type { Figure } from "../../protocol/generated";
import type { Point } from "../../protocol/geometry";
import type { Span } from "../../protocol/stroke";
import type { Editor } from "../editor";

export const EMPTY_SPACE = 0;

/** One drag of a tool. Its points are in CSS pixels. */
export interface Gesture {
  move(to: Point): void;
  /** What it would draw if it ended now. */
  figures?: ReadonlySignal<Figure[]>;
  /** The pointer was released. */
  finish?(): void;
  /** The drag was called off: leave no trace of it. */
  cancel?(): void;
}

export type Setting = "size" | "square" | "filled" | "density" | "mirror" | "draft";

export interface Tool {
  /** The CSS cursor over the world. */
  cursor: string;
  /** Those that it heeds, which are the ones to show. */
  settings?: Setting[];
  /** It paints this, whichever species is chosen. */
  species?: number;
  /** It does nothing without a drag, so by keyboard it takes two presses. */
  spansCells?: boolean;
  begin(editor: Editor, at: Point, species: number): Gesture;
  /** The cells that a press on `cell` would paint, where the client can tell. */
  preview?(editor: Editor, cell: Point): Span[];
  /** What a press on `cell` would draw, where only the server can tell. */
  hover?(editor: Editor, cell: Point): Figure[];
}
