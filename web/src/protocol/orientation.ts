import type { Paste, Size } from "./generated";

/** First flipped, then turned clockwise. */
export type Orientation = Pick<Paste, "flip" | "turns">;

/** A change to a pattern as it lies on the screen. */
export type Turn = (from: Orientation) => Orientation;

export const UPRIGHT: Orientation = { flip: false, turns: 0 };

export const clockwise: Turn = ({ flip, turns }) => ({ flip, turns: (turns + 1) % 4 });

/** In a mirror, the turns made so far go the other way. */
export const leftToRight: Turn = ({ flip, turns }) => ({ flip: !flip, turns: (4 - turns) % 4 });

export const topToBottom: Turn = (from) => clockwise(clockwise(leftToRight(from)));

export function turnedSize({ width, height }: Size, { turns }: Orientation): Size {
  return turns % 2 === 0 ? { width, height } : { width: height, height: width };
}
