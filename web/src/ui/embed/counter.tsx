import { useMemo } from "preact/hooks";
import { PopulationHistory } from "../../overview/population-history";
import type { Session } from "../../world/session";
import { formatShort } from "../common/format";
import { useMount, usePoll } from "../common/hooks";

const COUNT_EVERY_MS = 500;

/** The generation, and how many cells the whole world has. */
export function Counter({ session }: { session: Session }) {
  const population = useMemo(() => new PopulationHistory(session.send), [session]);
  useMount(() => session.listen((event) => population.receive(event)));
  usePoll(COUNT_EVERY_MS, async () => {
    if (session.isLive.value) population.ask(performance.now());
  });
  const counts = population.counts.value.at(-1)?.counts;
  // The first species is empty space.
  const cells = counts?.slice(1).reduce((sum, count) => sum + count, 0);
  return (
    <p class="pill embed-counter">
      <span>
        Generation <b>{formatShort(session.scene.generation.value)}</b>
      </span>{" "}
      <span>
        Population <b>{cells === undefined ? "…" : formatShort(cells)}</b>
      </span>
    </p>
  );
}
