import { Pencil, Tag } from "lucide-preact";
import { turn } from "../../browser/view-settings";
import { socialCommands } from "../../commands/social";
import type { Label } from "../../protocol/generated";
import { showPlace } from "../../social/view-link";
import { LabelledButton } from "../common/command-button";
import { Description } from "../common/description-form";
import { Dialog } from "../common/dialog";
import { PatternCredit } from "../common/pattern-credit";
import type { DialogProps } from "../common/props";
import { WorldOrigin } from "../gallery/remix-of";

/** All the words of a world: its description, its labels, and the credit of its patterns. */
export function AboutDialog(props: DialogProps) {
  const { editor, world, onClose } = props;
  const credits = editor.session.credits.value;
  const heading = (
    <h2>
      <bdi>{world.name}</bdi>
    </h2>
  );
  return (
    <Dialog title="About this world" heading={heading} kind="sheet" onClose={onClose}>
      <Description editor={editor} world={world} />
      {world.remix_of && <WorldOrigin id={world.remix_of} />}
      <hr />
      <LabelList {...props} />
      {credits.length > 0 && (
        <>
          <hr />
          <h3>Patterns in this world</h3>
          {credits.map(({ credit }) => (
            <PatternCredit key={JSON.stringify(credit)} credit={credit} />
          ))}
        </>
      )}
    </Dialog>
  );
}

function LabelList({ editor, onClose }: DialogProps) {
  const { session, labelling, viewport } = editor;
  const labels = session.labels.value;
  const deniedReason = labelling.deniedReason.value;
  const goTo = ({ at }: Label) => {
    turn("hideLabels", false);
    showPlace(viewport, session.scene.size.value, { at });
    onClose();
  };
  const edit = (label: Label) => {
    onClose();
    labelling.open.value = label;
  };
  return (
    <>
      <h3>Labels</h3>
      {labels.length === 0 && (
        <p class="note">A label pins a few words to a place, for everyone.</p>
      )}
      <ul class="label-list">
        {labels.map((label) => (
          <li key={label.id}>
            <button type="button" class="button" onClick={() => goTo(label)}>
              <Tag /> <bdi>{label.text}</bdi>
            </button>
            {labelling.mayChange(label) && (
              <button
                type="button"
                class="icon-button"
                aria-label={`Edit “${label.text}”`}
                onClick={() => edit(label)}
              >
                <Pencil />
              </button>
            )}
          </li>
        ))}
      </ul>
      <LabelledButton command={{ ...socialCommands(editor).label, disabled: !!deniedReason }} />
      {deniedReason && <p class="note">{deniedReason}</p>}
    </>
  );
}
