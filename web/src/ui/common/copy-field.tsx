import { useSignal } from "@preact/signals";
import { Check, Copy } from "lucide-preact";
import { useRef } from "preact/hooks";
import { copyField } from "../../browser/clipboard";
import { Failure } from "./failure";

interface Props {
  label: string;
  /** The button's text. */
  action: string;
  text: string;
  primary?: boolean;
  onCopied?(): void;
}

/** Text to take away, with a button that copies it. */
export function CopyField({ label, action, text, primary, onCopied }: Props) {
  const field = useRef<HTMLInputElement>(null);
  const attempt = useSignal<{ text: string; worked: boolean }>();
  const worked = attempt.value?.text === text ? attempt.value.worked : undefined;
  const copy = async () => {
    attempt.value = { text, worked: field.current !== null && (await copyField(field.current)) };
    if (attempt.value.worked) onCopied?.();
  };
  return (
    <>
      <div class="copy-field">
        <input ref={field} aria-label={label} value={text} onCopy={onCopied} readOnly />
        <button
          type="button"
          class={primary ? "button primary" : "button"}
          aria-live="polite"
          onClick={copy}
        >
          {worked ? <Check /> : <Copy />} {worked ? "Copied" : action}
        </button>
      </div>
      {worked === false && (
        <Failure text="The browser would not copy it. It is selected for you." />
      )}
    </>
  );
}
