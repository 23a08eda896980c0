export interface Option<Value> {
  value: Value;
  label: string;
  about?: string;
}

interface Props<Value> {
  legend: string;
  options: Option<Value>[];
  chosen: Value;
  onChoose(value: Value): void;
}

/** A row of radio buttons. Its legend is not shown. */
export function Segments<Value>({ legend, options, chosen, onChoose }: Props<Value>) {
  return (
    <div class="segments" role="radiogroup" aria-label={legend}>
      {options.map(({ value, label }) => (
        <label key={label}>
          <input
            type="radio"
            name={legend}
            checked={value === chosen}
            onChange={() => onChoose(value)}
          />
          {label}
        </label>
      ))}
    </div>
  );
}

const UNKNOWN = "This page is too old to know this setting. It stays until you choose another.";

/** Segments as a field of a form, with a sentence about the chosen one, also if that is unknown. */
export function Choice<Value>(props: Props<Value>) {
  const known = props.options.find(({ value }) => value === props.chosen);
  const chosen = known ?? { value: props.chosen, label: String(props.chosen), about: UNKNOWN };
  return (
    <div class="field">
      {props.legend}
      <Segments {...props} options={known ? props.options : [...props.options, chosen]} />
      <p class="note">{chosen.about}</p>
    </div>
  );
}
