import type { ComponentChildren } from "preact";
import type { Command } from "../../commands/command";
import { Tooltip } from "./tooltip";

interface Props {
  command: Command;
  class?: string;
  /** The tooltip's text, if it should say more than the label. */
  hint?: string;
  /** For screen readers. The caller shows it to others, so there is no tooltip. */
  about?: string;
  children?: ComponentChildren;
}

export function CommandButton({ command, class: className, hint, about, children }: Props) {
  const { label, shortcut, icon: Icon, disabled, deniedReason, selected } = command;
  return (
    <button
      type="button"
      class={className ?? "icon-button"}
      aria-label={label}
      aria-keyshortcuts={shortcut?.replace("Esc", "Escape").replace("Ctrl", "Control")}
      aria-pressed={selected}
      // Unlike `disabled`, this keeps the focus and the tooltip.
      aria-disabled={disabled || deniedReason !== undefined}
      aria-description={deniedReason ?? about}
      onClick={() => disabled || command.run()}
    >
      {Icon && <Icon />}
      {children}
      {about === undefined && <Tooltip text={deniedReason || hint || label} shortcut={shortcut} />}
    </button>
  );
}

/** One that shows its label beside its icon. */
export function LabelledButton(props: Omit<Props, "children">) {
  return (
    <CommandButton class="button" {...props}>
      <span class="label">{props.command.label}</span>
    </CommandButton>
  );
}
