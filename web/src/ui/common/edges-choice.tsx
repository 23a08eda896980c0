import { useSignal } from "@preact/signals";
import { EDGES, type Edges, SURFACES } from "../../protocol/generated";
import { MOST_SHIFT, surfaceOf } from "../../rules/edges";
import { Check } from "./check";
import "../../styles/edges-choice.css";
import { Choice, type Option } from "./choice";

const OTHER = { value: "other", label: "Other", about: "" } as const;

interface Props<Extra> {
  /** Offered first. */
  extra?: Option<Extra>;
  chosen: Edges | Extra;
  shift?: number;
  mayBeSphere: boolean;
  onChoose(edges: Edges | Extra, shift?: number): void;
}

/** Bounded, wrapping or endless, and one step further, the surfaces. */
export function EdgesChoice<Extra extends undefined = never>(props: Props<Extra>) {
  const { extra, chosen, shift = 0, mayBeSphere, onChoose } = props;
  /** Looking at the surfaces changes nothing yet. */
  const isLooking = useSignal(false);
  const surface = surfaceOf(chosen);
  const isOther = isLooking.value || !!surface;
  const choose = (edges: Edges | Extra | "other") => {
    isLooking.value = edges === "other";
    if (edges !== "other") onChoose(edges, edges?.startsWith("shifted") ? 1 : undefined);
  };
  return (
    <div class="edges-choice">
      <Choice<Edges | Extra | "other">
        legend="Edges"
        options={[...(extra ? [extra] : []), ...EDGES, OTHER]}
        chosen={isOther ? "other" : chosen}
        onChoose={choose}
      />
      {isOther && (
        <div class="surface">
          <select
            aria-label="Surface"
            value={surface?.value ?? ""}
            onChange={({ currentTarget }) => choose(currentTarget.value as Edges)}
          >
            <option value="" disabled>
              Choose a surface…
            </option>
            {SURFACES.map(({ value, label }) => {
              const isBarred = value === "sphere" && !mayBeSphere;
              return (
                <option key={value} value={value} disabled={isBarred}>
                  {isBarred ? `${label} (only for a square world)` : label}
                </option>
              );
            })}
          </select>
          {chosen && <ShiftField edges={chosen} shift={shift} onChoose={onChoose} />}
          {surface && <p class="note">{surface.about}</p>}
        </div>
      )}
    </div>
  );
}

interface ShiftProps {
  edges: Edges;
  shift: number;
  onChoose(edges: Edges, shift: number): void;
}

function ShiftField({ edges, shift, onChoose }: ShiftProps) {
  if (edges.startsWith("klein")) {
    return (
      <Check checked={shift === 1} onChange={(checked) => onChoose(edges, Number(checked))}>
        Shift by 1
      </Check>
    );
  }
  if (!edges.startsWith("shifted")) return null;
  return (
    <label class="shift">
      Shift
      {/* It has no `value`, which each render would put back over what is being typed. */}
      <input
        type="number"
        ref={(input) => {
          if (input && input !== document.activeElement) input.valueAsNumber = shift;
        }}
        min={-MOST_SHIFT}
        max={MOST_SHIFT}
        required
        onChange={({ currentTarget }) => {
          if (currentTarget.reportValidity()) onChoose(edges, currentTarget.valueAsNumber);
        }}
      />
    </label>
  );
}
