import { ownStamps, saveStamp } from "../../editor/own-stamps";
import { MAX_WORLD_NAME } from "../../protocol/generated";
import { Dialog } from "../common/dialog";
import { Failure } from "../common/failure";
import { useAction } from "../common/hooks";
import { NameForm } from "../common/name-form";
import type { DialogProps } from "../common/props";

/** Makes a stamp of the floating pattern, or of the selection. */
export function SaveStampDialog({ editor, onClose }: DialogProps) {
  const { session, copier, floating } = editor;
  const { failure, run } = useAction();
  const pattern = floating.pattern.value;
  const held = pattern && "stamp" in pattern ? pattern.stamp : undefined;

  const save = async (name: string) => {
    const stamp = await copier.toStamp();
    if (stamp) {
      saveStamp({ ...stamp, name });
      session.toasts.tell("have a new stamp in the library");
    }
    onClose();
  };

  return (
    <Dialog title="Keep as a stamp" kind="sheet" onClose={onClose}>
      <NameForm
        label="Name"
        action="Keep"
        fallback={held?.name ?? `Stamp ${ownStamps().length + 1}`}
        maxLength={MAX_WORLD_NAME}
        autofocus
        onName={(name) => run(() => save(name))}
      />
      <p class="note">It stays in this browser, and is in the library of every world.</p>
      <Failure text={failure} />
    </Dialog>
  );
}
