import type { ReadonlySignal } from "@preact/signals";
import type { Figure } from "../../protocol/generated";
import type { Point } from "../../protocol/geometry";
import type { Span } from "../../protocol/stroke";
import type { Chat } from "../../social/chat";
import type { Labelling } from "../../social/labelling";
import type { Viewport } from "../../view/viewport";
import type { Session } from "../../world/session";
import type { Draft } from "../draft";
import type { Drawing } from "../drawing";
import type { Floating } from "../floating";
import type { Inspector } from "../inspector";
import type { Pointer } from "../pointer";
import type { Selection } from "../selection";
import type { ToolSettings } from "./settings";

/** All that a tool may use. */
export interface ToolContext {
  session: Session;
  viewport: Viewport;
  pointer: Pointer;
  settings: ToolSettings;
  draft: Draft;
  drawing: Drawing;
  selection: Selection;
  floating: Floating;
  inspector: Inspector;
  chat: Chat;
  labelling: Labelling;
  chooseSpecies(number: number): void;
}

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
  /** A drag that is cut short is still worth keeping. */
  isFreehand?: boolean;
  begin(context: ToolContext, at: Point, species: number): Gesture;
  /** The cells that a press on `cell` would paint, where the client can tell. */
  preview?(context: ToolContext, cell: Point, isDragging: boolean): Span[];
  /** What a press on `cell` would draw, where only the server can tell. */
  hover?(context: ToolContext, cell: Point, species: number): Figure[];
}
