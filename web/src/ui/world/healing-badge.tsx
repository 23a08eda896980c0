import { Sprout } from "lucide-preact";
import { useEffect } from "preact/hooks";
import type { Session } from "../../world/session";
import { Tooltip } from "../common/tooltip";

/** Long enough to watch a first stroke play out, and well before it fades. */
const EXPLAIN_AFTER_MS = 15_000;

const EXPLANATION =
  "This world heals: what you paint fades after a minute. To keep it, duplicate the world in the menu.";

/** Shows that the world heals. It says what that means when pressed, and once after painting. */
export function HealingBadge({ session }: { session: Session }) {
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const explain = () => session.world.value?.heals && session.toasts.hint(EXPLANATION);
    session.listenToSubmissions(({ intent: { type } }) => {
      if (session.world.value?.heals && (type === "paint" || type === "draw")) {
        timer ??= setTimeout(explain, EXPLAIN_AFTER_MS);
      }
    });
    return () => clearTimeout(timer);
  }, [session]);

  if (!session.world.value?.heals) return null;
  return (
    <button
      type="button"
      class="icon-button healing-badge"
      aria-label="This world heals"
      onClick={() => session.toasts.hint(EXPLANATION)}
    >
      <Sprout />
      <Tooltip text="This world heals" />
    </button>
  );
}
