import { keyCaps, type Shortcut } from "../../browser/shortcut";

/** Shows while its parent is hovered or focused. The parent carries the accessible name. */
export function Tooltip({ text, shortcut }: { text: string; shortcut?: Shortcut }) {
  return (
    <span class="tooltip" aria-hidden="true">
      {text}
      {shortcut && <kbd>{keyCaps(shortcut)}</kbd>}
    </span>
  );
}
