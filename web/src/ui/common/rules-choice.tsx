import { useSignal } from "@preact/signals";
import type { Preset } from "../../protocol/generated";

const RULESTRING = "(rulestring)";

interface Props {
  label: string;
  presets: Preset[];
  /** A preset's name or a rulestring. */
  chosen: string | undefined;
  /** Shown while nothing is chosen. */
  placeholder?: string;
  onChoose(rules: string): void;
}

/** A built-in ruleset, a well-known family, or any rulestring. */
export function RulesChoice({ label, presets, chosen, placeholder, onChoose }: Props) {
  const preset = presets.find(({ name }) => name === chosen);
  /** The rulestring, while that is the choice. */
  const typed = useSignal(preset ? undefined : chosen);
  const choose = (name: string) => {
    typed.value = name === RULESTRING ? "" : undefined;
    onChoose(typed.value ?? name);
  };
  return (
    <div class="field">
      {label}
      <select
        aria-label={label}
        value={typed.value === undefined ? (preset?.name ?? "") : RULESTRING}
        onChange={({ currentTarget }) => choose(currentTarget.value)}
      >
        {placeholder && (
          <option value="" disabled>
            {placeholder}
          </option>
        )}
        {presets.map(({ name, title }) => (
          <option key={name} value={name}>
            {title}
          </option>
        ))}
        <option value={RULESTRING}>A rulestring…</option>
      </select>
      {typed.value === undefined ? (
        preset && <p class="note">{preset.about}</p>
      ) : (
        <input
          aria-label="Rulestring"
          placeholder="Such as B36/S23 or 345/2/4"
          value={typed.value}
          spellcheck={false}
          autocomplete="off"
          required
          onInput={({ currentTarget }) => {
            typed.value = currentTarget.value;
            onChoose(currentTarget.value.trim());
          }}
        />
      )}
    </div>
  );
}
