import { Pause, Play, RotateCcw, SkipBack } from "lucide-preact";
import type { Command } from "../../commands/command";
import { worldCommands } from "../../commands/world";
import type { Editor } from "../../editor/editor";

/** What starts, pauses and ends a challenge's run, for everyone in its world. */
export function runCommands(editor: Editor) {
  const { session } = editor;
  const { pause, step } = worldCommands(editor);
  const { phase = "placing", is_demonstration } = session.game.attempt.value ?? {};
  const isOver = phase === "won" || phase === "lost";
  const reset = {
    label: "Back to placing",
    icon: SkipBack,
    disabled: !session.canEdit.value || phase === "placing",
    run: () => session.submit({ type: "reset" }),
  };
  const again = phase === "lost" ? "Try again" : is_demonstration ? "Back to my cells" : "Improve";
  const going = session.world.value?.paused
    ? { label: phase === "placing" ? "Run" : "Continue", icon: Play }
    : { label: "Pause", icon: Pause };
  return {
    main: isOver
      ? { ...reset, label: again, icon: RotateCcw, shortcut: pause.shortcut }
      : { ...pause, ...going },
    step: { ...step, disabled: step.disabled || isOver },
    reset: { ...reset, shortcut: "Esc", native: true },
  } satisfies Record<string, Command>;
}
