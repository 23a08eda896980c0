import { useSignal } from "@preact/signals";
import { Droplet } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { paintSupplyOf } from "../../plots/paint-supply";
import type { Budget } from "../../protocol/generated";
import type { Session } from "../../world/session";
import { Tooltip } from "../common/tooltip";

const LOW_SHARE = 0.15;
/** The bar moves by less than a pixel a step. */
const STEPS = 500;

export function PaintMeter({ session, budget }: { session: Session; budget: Budget }) {
  const supply = paintSupplyOf(session);
  const cells = useSignal(Math.floor(supply.left(budget)));
  const share = useSignal(cells.peek() / budget.cells);

  useEffect(() => {
    let request = 0;
    const update = () => {
      const left = supply.left(budget);
      cells.value = Math.floor(left);
      share.value = Math.round((left / budget.cells) * STEPS) / STEPS;
      if (left < budget.cells && budget.per_second > 0) request = requestAnimationFrame(update);
    };
    update();
    return () => cancelAnimationFrame(request);
  }, [budget, session.game.budgetLeft.value, session.outbox.unanswered.value]);

  const [left, full] = [cells.value.toLocaleString(), budget.cells.toLocaleString()];
  const refill =
    budget.per_second > 0
      ? `It refills by ${budget.per_second.toLocaleString()} a second.`
      : "It does not refill.";
  return (
    // biome-ignore lint/a11y/useSemanticElements: browsers draw a <meter> in colours of their own
    <div
      class="paint-meter"
      role="meter"
      aria-label="Paint"
      aria-valuemin={0}
      aria-valuemax={budget.cells}
      aria-valuenow={cells.value}
      aria-valuetext={`${left} of ${full} cells`}
      aria-description={refill}
      data-low={share.value < LOW_SHARE}
    >
      <Droplet />
      <span>Paint</span>
      <b>{left}</b>
      <span class="paint-track" style={{ "--share": share.value }} />
      <Tooltip text={`You may change ${left} more cells, of ${full}. ${refill}`} />
    </div>
  );
}
