import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { useMount } from "./hooks";

interface Props {
  title: string;
  /** Shown in place of the title. */
  heading?: ComponentChildren;
  /** In the middle of the screen, or along its side. */
  kind: "sheet" | "sheet wide" | "sheet rule-editor" | "sheet rule-browser" | "drawer";
  onClose(): void;
  children: ComponentChildren;
}

/** A modal dialog that is open for as long as it is rendered. */
export function Dialog({ title, heading, kind, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const isClosed = useRef(false);
  // The browser's `close` event comes late, and would close whatever a quick key has opened since.
  const close = () => {
    if (isClosed.current) return;
    isClosed.current = true;
    dialog.current?.close();
    onClose();
  };
  // In WebKit a search field keeps Escape to itself, even when it has nothing to clear.
  const onKeyDown = (event: KeyboardEvent) => {
    const { key, target, isComposing } = event;
    const isSearch = target instanceof HTMLInputElement && target.type === "search";
    if (key !== "Escape" || isComposing || !isSearch || target.value) return;
    event.preventDefault();
    event.stopPropagation();
    close();
  };
  useMount(() => dialog.current?.showModal());

  return (
    <dialog
      ref={dialog}
      class={`dialog ${kind}`}
      aria-label={title}
      onKeyDown={onKeyDown}
      onCancel={close}
      onClose={close}
      // The content fills the dialog, so only the backdrop is hit directly.
      onMouseDown={(event) => event.target === dialog.current && close()}
    >
      <div class="dialog-content">
        <header>
          {heading ?? <h2>{title}</h2>}
          <button type="button" class="icon-button" aria-label="Close" onClick={close}>
            <X />
          </button>
        </header>
        {children}
      </div>
    </dialog>
  );
}
