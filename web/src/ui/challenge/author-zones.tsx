import { SquareDashed } from "lucide-preact";
import { keptInside, withoutZone, withZone, withZoneRenamed } from "../../challenge/draft";
import type { Editor } from "../../editor/editor";
import { type Area, type Challenge, MAX_ZONES } from "../../protocol/generated";
import { NumberField, RemoveButton } from "./author-fields";

const MAX_ZONE_NAME = 40;
const SIDES = [
  ["x", "Left"],
  ["y", "Top"],
  ["width", "Width"],
  ["height", "Height"],
] as const;

interface Props {
  editor: Editor;
  draft: Challenge;
  /** It takes a function, as the draft may change while a zone is being dragged out. */
  edit(change: (draft: Challenge) => Challenge): void;
}

export function AuthorZones({ editor, draft, edit }: Props) {
  const picker = editor.toolbox.areaPicker;
  const world = editor.session.scene.size.value;
  const add = (area: Area) => edit((it) => withZone(it, keptInside(area, world)));
  const addByNumbers = () => {
    picker.cancel();
    add({ x: 0, y: 0, width: world.width >> 2, height: world.height >> 2 });
  };
  const move = (at: number, name: string, area: Area) =>
    edit((it) => ({ ...it, zones: it.zones.with(at, { name, area: keptInside(area, world) }) }));
  const isAsking = picker.asker.value !== undefined;

  return (
    <fieldset class="field">
      <legend>Zones</legend>
      {draft.zones.length < MAX_ZONES && (
        <button
          type="button"
          class="button"
          onClick={() => (isAsking ? picker.cancel() : picker.ask(add))}
        >
          <SquareDashed /> {isAsking ? "Cancel" : "Mark a zone"}
        </button>
      )}
      <p class="note" aria-live="polite">
        {isAsking ? (
          <>
            Drag over the world, or use the arrow keys and X.{" "}
            <button type="button" class="text-link" onClick={addByNumbers}>
              Type numbers instead
            </button>
          </>
        ) : (
          ["First mark where players may place cells.", "Now mark where cells are counted."][
            draft.zones.length
          ]
        )}
      </p>
      {draft.zones.map(({ name, area }, at) => (
        <fieldset key={at} class="author-item zone-fields" aria-label={`Zone ${at + 1}`}>
          <div>
            <input
              aria-label="Name"
              value={name}
              maxLength={MAX_ZONE_NAME}
              onChange={({ currentTarget }) =>
                edit((it) => withZoneRenamed(it, name, currentTarget.value))
              }
            />
          </div>
          <RemoveButton
            label={`Remove ${name}`}
            onClick={() => edit((it) => withoutZone(it, name))}
          />
          <div class="zone-numbers">
            {SIDES.map(([side, label]) => (
              <span key={side}>
                {label}
                <NumberField
                  label={label}
                  value={area[side]}
                  max={Math.max(world.width, world.height)}
                  onChange={(value) => move(at, name, { ...area, [side]: value })}
                />
              </span>
            ))}
          </div>
        </fieldset>
      ))}
    </fieldset>
  );
}
