import { useSignal } from "@preact/signals";
import { Pencil } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { MAX_DESCRIPTION } from "../../protocol/generated";
import { oneLine } from "../../protocol/text";
import type { PanelProps } from "./props";

/** A world's description, and for those who may, the way to change it. */
export function Description({ editor: { session }, world }: PanelProps) {
  const typed = useSignal<string>();
  const field = useRef<HTMLTextAreaElement>(null);
  const mayEdit = session.canEdit.value && !session.whyDenied("rules");
  const isEditing = typed.value !== undefined;
  useLayoutEffect(() => field.current?.focus(), [isEditing]);

  const save = (event: Event) => {
    event.preventDefault();
    session.submit({ type: "configure", description: oneLine(typed.value ?? "") });
    typed.value = undefined;
  };
  if (isEditing) {
    return (
      <form onSubmit={save}>
        <label class="field">
          Description
          <textarea
            ref={field}
            class="prose"
            placeholder="What is this world, and what should a visitor try?"
            maxLength={MAX_DESCRIPTION}
            value={typed.value}
            onInput={({ currentTarget }) => (typed.value = currentTarget.value)}
          />
        </label>
        <div class="side-by-side">
          <button type="button" class="button" onClick={() => (typed.value = undefined)}>
            Cancel
          </button>
          <button type="submit" class="button primary" disabled={!mayEdit}>
            Save
          </button>
        </div>
      </form>
    );
  }
  return (
    <>
      <p class={world.description ? "description" : "note"} dir="auto">
        {world.description || "This world has no description."}
      </p>
      {mayEdit && (
        <button
          type="button"
          class="button"
          onClick={() => (typed.value = world.description ?? "")}
        >
          <Pencil /> {world.description ? "Edit the description" : "Add a description"}
        </button>
      )}
    </>
  );
}
