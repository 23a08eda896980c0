import type { ComponentChildren } from "preact";

interface Props {
  checked: boolean;
  onChange(checked: boolean): void;
  children: ComponentChildren;
}

/** A checkbox with its words. */
export function Check({ checked, onChange, children }: Props) {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={checked}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {children}
    </label>
  );
}
