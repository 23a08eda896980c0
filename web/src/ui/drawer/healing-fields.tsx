import { House } from "lucide-preact";
import { Check } from "../common/check";
import type { PanelProps } from "../common/props";

/** A host sets whether the world heals. Everyone else is told if it does. */
export function HealingFields({ editor: { session }, world }: PanelProps) {
  if (session.role.value !== "host") {
    return world.heals ? (
      <p class="note">
        This world heals. It grows back where nobody has painted for a minute, and its name, rules,
        size and speed come back too. A duplicate keeps what you make.
      </p>
    ) : null;
  }
  return (
    <fieldset class="group" disabled={!session.canEdit.value}>
      <Check
        checked={world.heals}
        about={
          world.heals
            ? "The world grows back towards its home, so drawings fade after a minute, yours too. Settings that guests change come back; those that you change stay."
            : "The world as it is now becomes its home. It grows back towards that, and settings that guests change come back."
        }
        onChange={(checked) => session.submit({ type: "configure", heal: checked })}
      >
        Heal where nobody has painted lately
      </Check>
      {world.heals && (
        <button
          type="button"
          class="button"
          onClick={() => session.submit({ type: "configure", new_home: true })}
        >
          <House /> Make the present its home
        </button>
      )}
    </fieldset>
  );
}
