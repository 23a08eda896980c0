import { isOn } from "../../browser/view-settings";
import type { Editor } from "../../editor/editor";
import { ceilingOf, GRAPH_SIDE, lineOf, summarized } from "../../overview/population-graph";
import { POPULATION_INTERVAL_MS, type PopulationSample } from "../../overview/population-history";
import type { Palette } from "../../protocol/generated";
import { isLight, parseColor } from "../../world/color";
import { formatShort } from "../common/format";
import { useMount, usePoll } from "../common/hooks";
import { Swatch } from "../common/swatch";

const OTHERS_COLOR = "#808898";

/** How many cells each species has, and had. The server counts only while this is shown. */
export function Population({ editor, palette }: { editor: Editor; palette: Palette }) {
  const { population, session } = editor;
  useMount(() => population.forget());
  usePoll(POPULATION_INTERVAL_MS, async () => {
    if (session.isLive.value) population.ask(performance.now());
  });

  const { species } = palette;
  const { listed, history } = summarized(population.counts.value, species.length);
  const others = { name: `${species.length - listed.length} others`, color: OTHERS_COLOR };
  const lines = listed.map((number) => ({ number, ...(species[number] ?? others) }));
  const counts = history.at(-1)?.counts;
  return (
    <>
      <Graph history={history} lines={lines} space={species[0]?.color} />
      <ul class="population" aria-label="Population">
        {lines.map(({ number, name, color }) => (
          <li key={number} class={counts?.[number] ? undefined : "absent"}>
            <Swatch number={species[number] ? number : 0} color={color} />
            <span class="species-name">{name}</span> <b>{counts?.[number]?.toLocaleString()}</b>
          </li>
        ))}
      </ul>
    </>
  );
}

interface GraphProps {
  history: PopulationSample[];
  lines: { number: number; color: string }[];
  /** The colour of empty space. */
  space?: string;
}

function describeAxis(history: PopulationSample[]): string {
  const [first, last] = [history[0]?.generation, history.at(-1)?.generation];
  if (first === undefined || last === undefined) return "Generation …";
  const [from, to] = [first, last].map(formatShort);
  if (first === last) return `Generation ${to}`;
  return from === to
    ? `The last ${formatShort(last - first)} generations`
    : `Generations ${from} – ${to}`;
}

function Graph({ history, lines, space = "#000000" }: GraphProps) {
  const ceiling = ceilingOf(history);
  // Species that were made for light space would not show on the dark theme's well.
  const needsSpace = isLight(parseColor(space)) && !isOn("light");
  return (
    <figure class="graph">
      <span style={{ color: needsSpace ? "black" : undefined }}>{formatShort(ceiling)}</span>
      <svg
        viewBox={`0 0 ${GRAPH_SIDE} ${GRAPH_SIDE}`}
        preserveAspectRatio="none"
        style={{ background: needsSpace ? space : undefined }}
        role="img"
        aria-label="Population by generation"
      >
        {lines.map(({ number, color }) => (
          <polyline key={number} points={lineOf(history, number, ceiling)} stroke={color} />
        ))}
      </svg>
      <figcaption class="note">{describeAxis(history)}</figcaption>
    </figure>
  );
}
