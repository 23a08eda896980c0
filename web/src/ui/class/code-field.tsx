import type { RefObject } from "preact";
import { groupedCode } from "../../class/codes";
import { useMount } from "../common/hooks";

interface Props {
  label: string;
  field: RefObject<HTMLInputElement | null>;
  initial?: string;
  placeholder: string;
}

/** It takes the focus when it appears. */
export function CodeField({ label, field, initial = "", placeholder }: Props) {
  useMount(() => field.current?.focus());
  return (
    <label class="field">
      {label}
      <input
        ref={field}
        class="class-code"
        defaultValue={groupedCode(initial)}
        placeholder={placeholder}
        maxLength={40}
        autocapitalize="characters"
        autocomplete="off"
        spellcheck={false}
      />
    </label>
  );
}
