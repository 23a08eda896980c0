import type { ComponentChildren } from "preact";

interface Props {
  /** The button's text. */
  action: string;
  onAction(): void;
  children: ComponentChildren;
}

/** Says why something may not turn out as expected, beside the button that mends that. */
export function Advice({ action, onAction, children }: Props) {
  return (
    <div class="advice">
      <p class="note warning">{children}</p>
      <button type="button" class="button" onClick={onAction}>
        {action}
      </button>
    </div>
  );
}
