import type { Editor } from "../../editor/editor";
import { ceilingOf, GRAPH_SIDE, lineOf } from "../../overview/population-graph";
import { POPULATION_INTERVAL_MS, type PopulationSample } from "../../overview/population-history";
import type { Palette } from "../../protocol/generated";
import { useMount, usePoll } from "../common/hooks";
import { Swatch } from "../common/swatch";

/** How many cells each species has, and had. The server counts only while this is shown. */
export function Population({ editor, palette }: { editor: Editor; palette: Palette }) {
  const { population, session } = editor;
  useMount(() => population.forget());
  usePoll(POPULATION_INTERVAL_MS, async () => {
    if (session.isLive.value) population.ask(performance.now());
  });

  const history = population.counts.value;
  const counts = history.at(-1)?.counts;
  const rows = palette.species.map(({ name, color }, number) => (
    <li key={name} class={counts?.[number] ? undefined : "absent"}>
      <Swatch number={number} color={color} />
      <span class="species-name">{name}</span> <b>{counts?.[number]?.toLocaleString()}</b>
    </li>
  ));
  return (
    <>
      <Graph history={history} palette={palette} />
      <ul class="population" aria-label="Population">
        {rows.slice(1)}
      </ul>
    </>
  );
}

function Graph({ history, palette }: { history: PopulationSample[]; palette: Palette }) {
  const ceiling = ceilingOf(history);
  const [first, last] = [history[0], history.at(-1)].map((count) =>
    count?.generation.toLocaleString(),
  );
  const lines = palette.species.map(({ name, color }, number) => (
    <polyline key={name} points={lineOf(history, number, ceiling)} stroke={color} />
  ));
  return (
    <figure class="graph">
      <span>{ceiling.toLocaleString()}</span>
      <svg
        viewBox={`0 0 ${GRAPH_SIDE} ${GRAPH_SIDE}`}
        preserveAspectRatio="none"
        role="img"
        aria-label="Population by generation"
      >
        {lines.slice(1)}
      </svg>
      <figcaption class="note">
        {first === last ? `Generation ${last ?? "…"}` : `Generations ${first} – ${last}`}
      </figcaption>
    </figure>
  );
}
