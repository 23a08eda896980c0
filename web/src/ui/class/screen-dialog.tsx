import { Maximize, X } from "lucide-preact";
import type { ComponentChildren, TargetedKeyboardEvent } from "preact";
import { useRef } from "preact/hooks";
import "../../styles/class/screen.css";
import { useMount } from "../common/hooks";

interface Props {
  title: string;
  /** More buttons beside the title. */
  controls?: ComponentChildren;
  onKeyDown?(event: TargetedKeyboardEvent<HTMLElement>): void;
  onClose(): void;
  children: ComponentChildren;
}

/** Covers the whole window, for a projector. */
export function ScreenDialog({ title, controls, onKeyDown, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  // A dialog itself cannot go full screen.
  const content = useRef<HTMLDivElement>(null);
  useMount(() => dialog.current?.showModal());
  const toggleFullScreen = () =>
    (document.fullscreenElement
      ? document.exitFullscreen()
      : content.current?.requestFullscreen()
    )?.catch(() => {});

  return (
    <dialog
      ref={dialog}
      class="screen-dialog"
      aria-label={title}
      onKeyDown={onKeyDown}
      onClose={onClose}
    >
      <div ref={content}>
        <header>
          <h2 dir="auto">{title}</h2>
          {controls}
          {document.fullscreenEnabled && (
            <button
              type="button"
              class="icon-button"
              aria-label="Full screen"
              onClick={toggleFullScreen}
            >
              <Maximize />
            </button>
          )}
          <button
            type="button"
            class="icon-button"
            aria-label="Close"
            onClick={() => dialog.current?.close()}
          >
            <X />
          </button>
        </header>
        {children}
      </div>
    </dialog>
  );
}
