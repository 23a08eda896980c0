import { useSignal } from "@preact/signals";
import { Shrink } from "lucide-preact";
import { setFullScreen } from "../../browser/full-screen";
import { useMount } from "../common/hooks";

/** How long the button stays after the pointer last moved. */
const AWAKE_MS = 2500;

/** The one control of the full-screen view, which ends when this is no longer shown. */
export function FullScreenExit() {
  const isAwake = useSignal(true);
  useMount((signal) => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const wake = () => {
      isAwake.value = true;
      clearTimeout(timer);
      timer = setTimeout(() => (isAwake.value = false), AWAKE_MS);
    };
    wake();
    addEventListener("pointermove", wake, { signal });
    signal.addEventListener("abort", () => setFullScreen(false));
  });

  return (
    <button
      type="button"
      class="button full-screen-exit"
      aria-label="Leave full screen"
      aria-keyshortcuts="Escape"
      data-awake={isAwake.value}
      onClick={() => setFullScreen(false)}
    >
      <Shrink /> <span>Leave full screen</span> <kbd>Esc</kbd>
    </button>
  );
}
