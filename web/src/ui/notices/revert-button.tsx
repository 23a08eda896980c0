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
  const obstacle = session.obstacleTo(...SWEEPING_POWERS);
  const revert = () => {
    if (obstacle) return session.toasts.warn(obstacle);
    session.submit({ type: "revert", gesture });
    onRevert();
  };
  return (
    <button
      type="button"
      class="revert"
      aria-disabled={!!obstacle}
      title={obstacle}
      onClick={revert}
    >
      {label}
    </button>
  );
}
