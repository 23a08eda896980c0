import type { ComponentChildren } from "preact";
import { Dialog } from "./dialog";

interface Props {
  title: string;
  text: ComponentChildren;
  /** The text of the button that goes ahead. */
  action: string;
  /** The text of the one that does not. */
  cancel?: string;
  onConfirm(): void;
  onClose(): void;
  /** More to know or do before deciding. */
  children?: ComponentChildren;
}

/** Asks before something drastic. */
export function Confirm(props: Props) {
  const { title, text, action, cancel = "Keep it", onConfirm, onClose, children } = props;
  const confirm = () => {
    onClose();
    onConfirm();
  };
  return (
    <Dialog title={title} kind="sheet" onClose={onClose}>
      <p>{text}</p>
      {children}
      <div class="side-by-side">
        <button type="button" class="button" onClick={onClose}>
          {cancel}
        </button>
        <button type="button" class="button danger" onClick={confirm}>
          {action}
        </button>
      </div>
    </Dialog>
  );
}
