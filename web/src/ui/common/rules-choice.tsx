import { useSignal } from "@preact/signals";
import { LayoutGrid } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import type { Preset } from "../../protocol/generated";
import "../../styles/rules-choice.css";

const RULESTRING = "(rulestring)";
const FILE = "(file)";

interface Props {
  label: string;
  presets: Preset[];
  /** A preset's name or a rulestring. */
  chosen: string | undefined;
  /** Shown while nothing is chosen. */
  placeholder?: string;
  onChoose(rules: string): void;
  onBrowse(): void;
  onFile(): void;
}

/** A built-in ruleset, any rulestring, and the ways to a file and to the rule browser. */
export function RulesChoice(props: Props) {
  const { label, presets, chosen, placeholder, onChoose } = props;
  const preset = presets.find(({ name }) => name === chosen);
  /** The rulestring, while that is the choice. */
  const typed = useSignal<string>();
  useLayoutEffect(() => {
    // Typing goes on undisturbed, also where it passes through the name of a preset.
    if (chosen !== typed.value?.trim()) typed.value = preset ? undefined : chosen;
  }, [chosen]);

  const shown = typed.value === undefined ? (preset?.name ?? "") : RULESTRING;
  const choose = (select: HTMLSelectElement) => {
    if (select.value === FILE) {
      // The picker may be cancelled.
      select.value = shown;
      return props.onFile();
    }
    typed.value = select.value === RULESTRING ? "" : undefined;
    onChoose(typed.value ?? select.value);
  };
  return (
    <div class="field">
      {label}
      <div class="rules-choice">
        <select aria-label={label} value={shown} onChange={(event) => choose(event.currentTarget)}>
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
          <option value={FILE}>A rule file…</option>
        </select>
        <button type="button" class="button" onClick={props.onBrowse}>
          <LayoutGrid /> Browse
        </button>
      </div>
      {typed.value === undefined ? (
        preset && <p class="note">{preset.about}</p>
      ) : (
        <input
          aria-label="Rulestring"
          placeholder="Such as B36/S23, 345/2/4 or B2-a/S12"
          value={typed.value}
          spellcheck={false}
          autocomplete="off"
          autocapitalize="off"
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
