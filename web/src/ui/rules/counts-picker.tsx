import type { Condition } from "../../protocol/generated";
import { countsIn, writeCounts } from "../../rules/counts";
import { possibleCounts } from "../../rules/places";

const PRESETS = { None: "0", "At least one": "1-8", "2 or 3": "2-3", Crowded: "4-8" };

interface Props {
  condition: Condition;
  onChange(counts: string): void;
  onRemove(): void;
}

/** A switch for each number of neighbours. The last one that is on stays on. */
export function CountsPicker({ condition, onChange, onRemove }: Props) {
  const counts = countsIn(condition.counts);
  const possible = possibleCounts(condition);
  const most = possible.length - 1;
  const presets = Object.entries({ ...PRESETS, ...(most > 1 && { [`All ${most}`]: `${most}` }) })
    .map(([label, text]) => ({ label, counts: countsIn(text).filter((count) => count <= most) }))
    .filter((preset) => preset.counts.length > 0);
  const toggle = (count: number) => {
    const toggled = counts.includes(count)
      ? counts.filter((it) => it !== count)
      : [...counts, count];
    if (toggled.length > 0) onChange(writeCounts(toggled));
  };
  return (
    <fieldset class="counts">
      <legend class="note">How many of those may be {condition.of}?</legend>
      <div class="digits">
        {possible.map((count) => (
          <button
            key={count}
            type="button"
            aria-pressed={counts.includes(count)}
            onClick={() => toggle(count)}
          >
            {count}
          </button>
        ))}
      </div>
      <div class="chips">
        {presets.map(({ label, counts }) => (
          <button
            key={label}
            type="button"
            class="chip"
            onClick={() => onChange(writeCounts(counts))}
          >
            {label}
          </button>
        ))}
        <button type="button" class="chip danger" onClick={onRemove}>
          Remove this condition
        </button>
      </div>
    </fieldset>
  );
}
