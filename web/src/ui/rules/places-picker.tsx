import { DIRECTIONS, type Direction } from "../../protocol/generated";
import { describePlaces, placesNamed } from "../../rules/places";

const PRESETS = {
  "All around": "all",
  Above: "above",
  Below: "below",
  "The sides": "sides",
  "Diagonally below": "corners-below",
};

interface Props {
  legend: string;
  places: Direction[];
  /** Of the cell in the middle. */
  color: string;
  onChange(places: Direction[]): void;
}

/** A switch for each neighbour, where it lies. The last one that is on stays on. */
export function PlacesPicker({ legend, places, color, onChange }: Props) {
  const toggle = (toggled: Direction) => {
    const chosen = DIRECTIONS.filter((place) => places.includes(place) !== (place === toggled));
    if (chosen.length > 0) onChange(chosen);
  };
  return (
    <fieldset class="counts places">
      <legend class="note">{legend}</legend>
      <div class="digits around">
        <span class="centre" style={{ background: color }} />
        {DIRECTIONS.map((place) => (
          <button
            key={place}
            type="button"
            aria-label={`The neighbour ${describePlaces([place])}`}
            aria-pressed={places.includes(place)}
            onClick={() => toggle(place)}
          />
        ))}
      </div>
      <div class="chips">
        {Object.entries(PRESETS).map(([label, name]) => (
          <button key={name} type="button" class="chip" onClick={() => onChange(placesNamed(name))}>
            {label}
          </button>
        ))}
      </div>
    </fieldset>
  );
}
