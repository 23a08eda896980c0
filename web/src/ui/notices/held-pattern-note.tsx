import type { Editor } from "../../editor/editor";
import { PatternCredit } from "../common/pattern-credit";

/** Says what pattern is in hand, and offers an endless world to one that needs room. */
export function HeldPatternNote({ editor: { floating, importer, session } }: { editor: Editor }) {
  const held = floating.pattern.value;
  if (!held || !("stamp" in held)) return null;
  const { endless_world: endless, needs_room: why } = held.stamp;
  const { file } = held;
  const isSandbox = !session.world.value?.game && !session.world.value?.class;
  return (
    <PatternCredit credit={held.stamp} class="pill">
      {endless && file && isSandbox && !session.trial.value && (
        <button type="button" title={why} onClick={() => importer.openInNewWorld(file, endless)}>
          Open it in an endless world
        </button>
      )}
    </PatternCredit>
  );
}
