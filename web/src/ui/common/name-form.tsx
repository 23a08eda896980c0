import { useSignal } from "@preact/signals";
import type { TargetedSubmitEvent } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { isVisible, oneLine } from "../../protocol/text";
import { Failure } from "./failure";

interface Props {
  label: string;
  /** The button's text. */
  action: string;
  maxLength: number;
  /** What it asks for, if that is not a name. */
  noun?: string;
  current?: string;
  /** Stands in for a name that is left blank. */
  fallback?: string;
  autofocus?: boolean;
  onName(name: string): void;
}

/** Asks for a name, and gives one that the server accepts. */
export function NameForm({
  label,
  action,
  current,
  fallback,
  onName,
  noun = "A name",
  ...field
}: Props) {
  /** Without it, the field follows the name, whoever changes that. */
  const typed = useSignal<string>();
  const isSent = useSignal(false);
  const isBlank = useSignal(false);
  useLayoutEffect(() => {
    if (isSent.value) typed.value = undefined;
  }, [current]);

  const type = (text: string) => {
    typed.value = text === current ? undefined : text;
    isSent.value = false;
    isBlank.value = false;
  };
  const submit = (event: TargetedSubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    const text = oneLine(typed.value ?? current ?? "");
    const name = isVisible(text) ? text : fallback;
    isBlank.value = !name;
    if (!name) return;
    isSent.value = true;
    if (current === undefined) typed.value = undefined;
    onName(name);
  };
  return (
    <form class="name-form" onSubmit={submit}>
      <label class="field">
        {label}
        <input
          name="name"
          value={typed.value ?? current ?? ""}
          onInput={({ currentTarget }) => type(currentTarget.value)}
          placeholder={fallback}
          required={!fallback}
          autocomplete="off"
          {...field}
        />
      </label>
      <button type="submit" class="button">
        {action}
      </button>
      {isBlank.value && <Failure text={`${noun} needs something that others can see.`} />}
    </form>
  );
}
