import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

interface Props {
  checked: boolean;
  /** A sentence below it. */
  about?: string;
  onChange(checked: boolean): void;
  children: ComponentChildren;
}

/** A checkbox with its words. */
export function Check({ checked, about, onChange, children }: Props) {
  const aboutId = useId();
  const check = (
    <label class="check">
      <input
        type="checkbox"
        checked={checked}
        aria-describedby={about && aboutId}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {children}
    </label>
  );
  if (!about) return check;
  return (
    <div class="setting">
      {check}
      <p id={aboutId} class="note">
        {about}
      </p>
    </div>
  );
}
