// Fields for both making a world and changing one.

import type { Signal } from "@preact/signals";
import { type Access, LISTING, MIN_SIDE, type Size } from "../../protocol/generated";
import { Choice } from "./choice";

const SIDES = [
  { side: "width", label: "Width" },
  { side: "height", label: "Height" },
] as const;

interface ListingProps {
  access: Access;
  unlisted: boolean;
  onChoose(unlisted: boolean): void;
}

/** A private world is never listed, so it has no such choice. */
export function ListingChoice({ access, unlisted, onChoose }: ListingProps) {
  if (access === "private") return null;
  return <Choice legend="In the lobby" options={LISTING} chosen={unlisted} onChoose={onChoose} />;
}

interface SizeProps {
  /** A side follows this until something is typed for it. */
  usual: Size;
  /** A side that is left blank is 0. */
  typed: Signal<Partial<Size>>;
  maxSide: number;
}

export function SizeFields({ usual, typed, maxSide }: SizeProps) {
  return SIDES.map(({ side, label }) => (
    <label key={side} class="field">
      {label}
      <input
        type="number"
        min={MIN_SIDE}
        max={maxSide}
        value={(typed.value[side] ?? usual[side]) || ""}
        onInput={({ currentTarget }) => {
          typed.value = { ...typed.value, [side]: Number(currentTarget.value) };
        }}
        required
      />
    </label>
  ));
}
