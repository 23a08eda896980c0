import { X } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import type { Editor } from "../../editor/editor";

const LEAST_SHOWN_MS = 12_000;
const READING_MS_PER_LETTER = 70;

/** Greets a visitor with a description that is too long for the title bar. Paint goes through it. */
export function DescriptionNote({ editor }: { editor: Editor }) {
  const { session, introduction } = editor;
  const text = introduction.value === "due" ? session.world.value?.description : undefined;
  const close = () => {
    introduction.value = "over";
  };
  const hasActed = session.outbox.lastApplied.value > 0;
  useLayoutEffect(() => {
    if (text && hasActed) close();
    // In a tab that was opened in the background, it waits.
    if (!text || document.hidden) return;
    const timer = setTimeout(close, Math.max(LEAST_SHOWN_MS, text.length * READING_MS_PER_LETTER));
    return () => clearTimeout(timer);
  }, [text, hasActed]);
  if (!text) return null;

  const readOn = () => {
    close();
    editor.hostingDialog.value = "about";
  };
  return (
    <p class="pill description-note">
      <span dir="auto">{text}</span>
      <button type="button" onClick={readOn}>
        More
      </button>
      <button type="button" aria-label="Hide the description" onClick={close}>
        <X />
      </button>
    </p>
  );
}
