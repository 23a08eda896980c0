// Fields for both making a world and changing one.

import type { Signal } from "@preact/signals";
import { EDGES, type Edges, MIN_SIDE, type Size } from "../../protocol/generated";
import { Choice } from "./choice";

const SIDES = [
  { side: "width", label: "Width" },
  { side: "height", label: "Height" },
] as const;

export function EdgesChoice(props: { chosen: Edges; onChoose(edges: Edges): void }) {
  return <Choice legend="Edges" options={EDGES} {...props} />;
}

/** A side that is left blank is 0. */
export function SizeFields({ size, maxSide }: { size: Signal<Size>; maxSide: number }) {
  return SIDES.map(({ side, label }) => (
    <label key={side} class="field">
      {label}
      <input
        type="number"
        min={MIN_SIDE}
        max={maxSide}
        value={size.value[side] || ""}
        onInput={({ currentTarget }) => {
          size.value = { ...size.value, [side]: Number(currentTarget.value) };
        }}
        required
      />
    </label>
  ));
}
