import type { TargetedSubmitEvent } from "preact";
import { oneLine } from "../../protocol/text";

interface Props {
  label: string;
  /** The button's text. */
  action: string;
  maxLength: number;
  current?: string;
  /** Stands in for a name that is left blank. */
  fallback?: string;
  autofocus?: boolean;
  onName(name: string): void;
}

/** Asks for a name, and gives one that the server accepts. */
export function NameForm({ label, action, current, fallback, onName, ...field }: Props) {
  const submit = (event: TargetedSubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    const typed = String(new FormData(event.currentTarget).get("name"));
    const name = oneLine(typed) || fallback;
    if (name) onName(name);
    if (current === undefined) event.currentTarget.reset();
  };
  return (
    <form class="name-form" onSubmit={submit}>
      <label class="field">
        {label}
        <input
          name="name"
          defaultValue={current}
          placeholder={fallback}
          required={!fallback}
          autocomplete="off"
          {...field}
        />
      </label>
      <button type="submit" class="button">
        {action}
      </button>
    </form>
  );
}
