// The small fields of which an author's sentences are made.

import { Plus, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { MAX_GOALS } from "../../protocol/generated";
import { clamp } from "../../protocol/geometry";

interface FieldProps<Value> {
  label: string;
  value: Value;
  onChange(value: Value): void;
}

export function NumberField({
  label,
  value,
  onChange,
  min = 0,
  max,
}: FieldProps<number> & { min?: number; max: number }) {
  return (
    <input
      type="number"
      aria-label={label}
      min={min}
      max={max}
      value={value}
      onChange={({ currentTarget }) => {
        const typed = clamp(Math.round(currentTarget.valueAsNumber) || 0, min, max);
        // If the draft stays as it is, no render would put the field right.
        currentTarget.valueAsNumber = typed;
        onChange(typed);
      }}
    />
  );
}

/** A value that is not among the options, such as a species that is gone, is still shown. */
export function Pick<Value extends string>({
  label,
  value,
  onChange,
  options,
}: FieldProps<Value> & { options: [Value, string][] }) {
  const all = options.some(([it]) => it === value) ? options : [...options, [value, value]];
  return (
    <select
      aria-label={label}
      value={value}
      onChange={({ currentTarget }) => onChange(currentTarget.value as Value)}
    >
      {all.map(([it, words]) => (
        <option key={it} value={it}>
          {words}
        </option>
      ))}
    </select>
  );
}

export function RemoveButton({ label, onClick }: { label: string; onClick(): void }) {
  return (
    <button type="button" class="icon-button" aria-label={label} onClick={onClick}>
      <X />
    </button>
  );
}

interface ListProps<Item> {
  legend: string;
  /** What one item is called, with its article. */
  noun: string;
  items: Item[];
  fewest: number;
  fresh: Item;
  onChange(items: Item[]): void;
  children(item: Item, change: (item: Item) => void): ComponentChildren;
}

/** Sentences of one kind, which can be added and removed. */
export function SentenceList<Item>({
  legend,
  noun,
  items,
  fewest,
  fresh,
  onChange,
  children,
}: ListProps<Item>) {
  return (
    <fieldset class="field">
      <legend>{legend}</legend>
      {items.map((item, at) => (
        <div key={at} class="author-item">
          <div>{children(item, (changed) => onChange(items.with(at, changed)))}</div>
          {items.length > fewest && (
            <RemoveButton
              label={`Remove ${noun}`}
              onClick={() => onChange(items.toSpliced(at, 1))}
            />
          )}
        </div>
      ))}
      {items.length < MAX_GOALS && (
        <button type="button" class="button quiet" onClick={() => onChange([...items, fresh])}>
          <Plus /> Add {noun}
        </button>
      )}
    </fieldset>
  );
}
