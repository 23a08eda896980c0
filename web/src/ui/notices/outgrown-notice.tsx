import { Pause } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import type { Toasts } from "../../world/toasts";

/** Says why the world cannot run, in place of the passing notices that would say the same. */
export function OutgrownNotice({ why, toasts }: { why: string; toasts: Toasts }) {
  const shown = toasts.shown.value;
  useLayoutEffect(() => {
    const words = why.replace(/\.$/, "");
    for (const toast of shown) if (toast.text.includes(words)) toasts.dismiss(toast);
  }, [shown, why]);
  return (
    <p class="pill warning">
      <Pause /> {why}
    </p>
  );
}
