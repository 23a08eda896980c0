import type { Edges, Size } from "../../protocol/generated";
import { seamArrows } from "../../view/seams";
import "../../styles/seams.css";

/** One arrowhead or two, so that colour is not all that tells the pairs apart. */
const HEADS = { 1: "M9 3l6 5l-6 5", 2: "M6 3l6 5l-6 5m6-10l6 5l-6 5" };

/** Sides that join have the same colour and the same arrow. It goes in the world's outline. */
export function Seams({ edges, by, size }: { edges: Edges; by?: number; size: Size }) {
  return seamArrows(edges, size, by).map(({ side, pair, at, isReversed, shift }) => (
    <div
      key={side}
      class="seam"
      data-side={side}
      data-pair={pair}
      data-reversed={isReversed}
      data-plain={edges === "wrap"}
      style={{ "--at": `calc(${at} * var(--cell))` }}
    >
      <svg viewBox="0 0 24 16" aria-hidden="true">
        <path d={HEADS[pair]} />
      </svg>
      {shift !== 0 && <span>{shift > 0 ? `+${shift}` : `−${-shift}`}</span>}
    </div>
  ));
}
