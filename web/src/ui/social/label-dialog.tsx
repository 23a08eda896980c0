import { Move, Trash } from "lucide-preact";
import { MAX_LABEL_TEXT } from "../../protocol/generated";
import type { OpenLabel } from "../../social/labelling";
import { Dialog } from "../common/dialog";
import { NameForm } from "../common/name-form";
import type { DialogProps } from "../common/props";

/** Words a new label, or rewords, moves or removes one. */
export function LabelDialog({ editor, label, onClose }: DialogProps & { label: OpenLabel }) {
  const { session, labelling } = editor;
  const { id, at, origin, author } = label;
  const pinned = session.labels.value.find((it) => it.id === id);
  const deniedReason = labelling.deniedReason.value;

  const save = (text: string) => {
    if (id === undefined) session.submit({ type: "add_label", text, at }, undefined, origin);
    else if (text !== label.text) session.submit({ type: "edit_label", label: id, text });
    onClose();
  };
  const remove = () => {
    if (!pinned) return;
    const [{ text, at }, then] = [pinned, session.origin.value];
    session.submit({ type: "remove_label", label: pinned.id });
    session.toasts.offerUndo("removed a label", () =>
      session.submit({ type: "add_label", text, at }, undefined, then),
    );
    onClose();
  };

  return (
    <Dialog title={id === undefined ? "New label" : "Label"} kind="sheet" onClose={onClose}>
      <fieldset class="group" disabled={!!deniedReason}>
        <NameForm
          label="Text"
          noun="A label"
          action={id === undefined ? "Pin it" : "Save"}
          current={label.text}
          maxLength={MAX_LABEL_TEXT}
          autofocus
          onName={save}
        />
      </fieldset>
      <p class="note">
        {deniedReason ?? "Everyone in this world sees it."}{" "}
        {author && (
          <>
            It was pinned by <bdi>{author}</bdi>.
          </>
        )}
      </p>
      {pinned && (
        <div class="side-by-side">
          <button
            type="button"
            class="button"
            disabled={!!deniedReason}
            onClick={() => labelling.startAiming(pinned)}
          >
            <Move /> Move
          </button>
          <button type="button" class="button danger" onClick={remove}>
            <Trash /> Remove
          </button>
        </div>
      )}
    </Dialog>
  );
}
