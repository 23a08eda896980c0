import { ACCESS, type Configure, POWERS, type Power } from "../../protocol/generated";
import { Check } from "../common/check";
import { Choice } from "../common/choice";
import type { PanelProps } from "../common/props";
import { ListingChoice } from "../common/world-fields";

/** Who finds the world, what those without a key may do, and what only hosts may. */
export function HostSettings({ editor: { session }, world }: PanelProps) {
  const configure = (change: Configure) => session.submit({ type: "configure", ...change });
  const reserve = (power: Power, isReserved: boolean) => {
    const others = world.reserved.filter((kept) => kept !== power);
    configure({ reserved: isReserved ? [...others, power] : others });
  };
  return (
    <fieldset class="group" disabled={!session.isLive.value}>
      <Choice
        legend="Access"
        options={ACCESS}
        chosen={world.access}
        onChoose={(access) => configure({ access })}
      />
      <ListingChoice
        access={world.access}
        unlisted={world.unlisted ?? false}
        onChoose={(unlisted) => configure({ unlisted })}
      />
      <fieldset class="field">
        <legend>Keep to hosts</legend>
        <div class="powers">
          {POWERS.map(({ value, label }) => (
            <Check
              key={value}
              checked={world.reserved.includes(value)}
              onChange={(checked) => reserve(value, checked)}
            >
              {label}
            </Check>
          ))}
        </div>
      </fieldset>
    </fieldset>
  );
}
