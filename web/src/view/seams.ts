import type { Edges, Size } from "../protocol/generated";

export type Side = "top" | "bottom" | "left" | "right";

/** An arrow on one side of the world. The two of a pair lie on each other when their sides join. */
export interface SeamArrow {
  side: Side;
  pair: 1 | 2;
  /** In cells from the left or the top. */
  at: number;
  /** It points left or up. */
  isReversed: boolean;
  /** How many cells further along it lies than the other of its pair. */
  shift: number;
}

const JOINED = /^(?:wrap|cross|sphere|(klein|shifted):(top|sides))$/;

/** None for edges that do not join, or are of a later version. */
export function seamArrows(edges: Edges, { width, height }: Size, by = 0): SeamArrow[] {
  const [isJoined, kind, seam] = JOINED.exec(edges) ?? [];
  if (!isJoined) return [];
  const arrow = (side: Side, pair: 1 | 2, at: number) => ({
    side,
    pair,
    at,
    isReversed: false,
    shift: 0,
  });
  if (edges === "sphere") {
    const [across, down] = [width / 2, height / 2];
    return [
      arrow("top", 1, across),
      arrow("left", 1, down),
      arrow("bottom", 2, across),
      arrow("right", 2, down),
    ];
  }
  const opposite = (name: string, [first, second]: [Side, Side], pair: 1 | 2, length: number) => {
    const isReversed = edges === "cross" || (kind === "klein" && seam === name);
    // A reversed seam of odd length cannot be shifted.
    const shift = seam !== name || (isReversed && length % 2 === 1) ? 0 : by % length;
    // Reversed, the middle of one side meets the middle of the other.
    const start = isReversed ? length / 2 : (length - shift) / 2;
    return [
      { ...arrow(first, pair, start + shift), shift },
      { ...arrow(second, pair, start), isReversed },
    ];
  };
  return [
    ...opposite("top", ["top", "bottom"], 1, width),
    ...opposite("sides", ["left", "right"], 2, height),
  ];
}
