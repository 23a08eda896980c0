import type { Area, Paste, Size } from "./generated";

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

/** Where a part of an upright pattern of this size lies once the pattern is turned. */
export function turnedPart(part: Area, pattern: Size, { flip, turns }: Orientation): Area {
  let { x, y, width, height } = part;
  if (flip) x = pattern.width - x - width;
  for (let turn = 0; turn < turns; turn++) {
    const rows = turn % 2 === 0 ? pattern.height : pattern.width;
    [x, y, width, height] = [rows - y - height, x, height, width];
  }
  return { x, y, width, height };
}
