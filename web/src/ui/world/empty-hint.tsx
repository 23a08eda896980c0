import { useSignal, useSignalEffect } from "@preact/signals";
import { Sprout } from "lucide-preact";
import type { Editor } from "../../editor/editor";
import { Message } from "../common/message";

/** Greets whoever arrives in an empty world. Once gone it stays away, as cells come and go. */
export function EmptyHint({ editor: { session, toolbox, ghosts, guide } }: { editor: Editor }) {
  const isOver = useSignal(false);
  useSignalEffect(() => {
    if (isOver.value || !session.isLive.value) return;
    if (!session.scene.isEmpty() || toolbox.gesture.value || ghosts.views.value.length > 0) {
      isOver.value = true;
    }
  });
  if (isOver.value || !session.isLive.value || !session.scene.isEmpty()) return null;

  if (guide.prompt.value === "paint") return null;

  const text = session.canPaint.value
    ? "Drag to paint, or take a pattern from the library."
    : "What the others paint appears here.";
  return <Message icon={Sprout} title="Nothing lives here yet" text={text} />;
}
