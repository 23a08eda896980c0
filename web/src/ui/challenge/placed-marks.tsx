import { useComputed, useSignal } from "@preact/signals";
import { followPlaced } from "../../challenge/placed-cells";
import type { Area } from "../../protocol/generated";
import type { Point } from "../../protocol/geometry";
import type { Session } from "../../world/session";
import { useMount } from "../common/hooks";

/** In CSS pixels. A rim would hide the colour of a smaller cell. */
const SMALLEST_RIMMED_CELL = 5;

/** A rim tells a placed cell from the start's. `box` is the world on the screen. */
export function PlacedMarks({ session, box }: { session: Session; box: Area }) {
  const placed = useSignal<Point[]>([]);
  useMount((unmounted) => followPlaced(session, placed, unmounted));
  const rims = useComputed(() =>
    placed.value.map(([x, y]) => `M${x + 0.07} ${y + 0.07}h.86v.86h-.86z`).join(""),
  );
  const cell = box.width / session.scene.size.value.width;
  if (session.game.attempt.value?.phase !== "placing" || cell < SMALLEST_RIMMED_CELL) return null;
  return (
    <svg aria-hidden="true" class="slanted" style={{ transformOrigin: `${box.x}px ${box.y}px` }}>
      <path
        class="placed"
        d={rims.value}
        transform={`translate(${box.x} ${box.y}) scale(${cell})`}
      />
    </svg>
  );
}
