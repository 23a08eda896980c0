import { type GestureId, SWEEPING_POWERS } from "../../protocol/generated";
import type { Session } from "../../world/session";

interface Props {
  session: Session;
  gesture: GestureId;
  label: string;
  onRevert(): void;
}

/** Takes back a change to the whole world, whoever made it. */
export function RevertButton({ session, gesture, label, onRevert }: Props) {
  const deniedReason = session.whyDenied(...SWEEPING_POWERS);
  const revert = () => {
    if (deniedReason) return session.toasts.warn(deniedReason);
    session.submit({ type: "revert", gesture });
    onRevert();
  };
  return (
    <button
      type="button"
      class="revert"
      aria-disabled={!!deniedReason}
      title={deniedReason}
      onClick={revert}
    >
      {label}
    </button>
  );
}
