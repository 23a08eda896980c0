import { useSignal, useSignalEffect } from "@preact/signals";
import { CloudCheck, CloudOff, CloudUpload } from "lucide-preact";
import type { Session } from "../../world/session";
import { Tooltip } from "../common/tooltip";

/** "Saving" stays this much longer, so that it does not flicker from stroke to stroke. */
const LINGER_MS = 600;

const STATES = {
  saved: { icon: CloudCheck, label: "Saved" },
  saving: { icon: CloudUpload, label: "Saving…" },
  failing: { icon: CloudOff, label: "Not saved" },
};

export function SaveIndicator({ session }: { session: Session }) {
  const lingering = useSignal(false);
  useSignalEffect(() => {
    if (session.isSaving.value) {
      lingering.value = true;
      return;
    }
    const timer = setTimeout(() => (lingering.value = false), LINGER_MS);
    return () => clearTimeout(timer);
  });

  const isSaving = session.isSaving.value || lingering.value;
  const state = session.world.value?.not_saved ? "failing" : isSaving ? "saving" : "saved";
  const { icon: Icon, label } = STATES[state];
  return (
    <span class={`save-indicator ${state}`} role="img" aria-label={label}>
      <Icon />
      <Tooltip text={label} />
    </span>
  );
}
