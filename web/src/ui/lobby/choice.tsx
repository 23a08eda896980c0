import type { Signal } from "@preact/signals";

export interface Option<Value> {
  value: Value;
  label: string;
  about: string;
}

interface Props<Value> {
  legend: string;
  options: Option<Value>[];
  chosen: Signal<Value>;
}

/** A row of radio buttons, with a sentence about the chosen one. */
export function Choice<Value extends string>({ legend, options, chosen }: Props<Value>) {
  return (
    <fieldset class="field">
      <legend>{legend}</legend>
      <div class="segments">
        {options.map(({ value, label }) => (
          <label key={value}>
            <input
              type="radio"
              name={legend}
              checked={value === chosen.value}
              onChange={() => (chosen.value = value)}
            />
            {label}
          </label>
        ))}
      </div>
      <p class="note">{options.find(({ value }) => value === chosen.value)?.about}</p>
    </fieldset>
  );
}
