import type { MismatchedPattern } from "../../editor/importer";
import { Dialog } from "../common/dialog";
import type { DialogProps } from "../common/props";
import { GhostPicture } from "./ghost-picture";

/** Says why a pattern does not suit this world, and offers what would. */
export function MismatchDialog({
  editor,
  mismatch,
  onClose,
}: DialogProps & { mismatch: MismatchedPattern }) {
  const { importer, session } = editor;
  const { stamp } = mismatch;
  const { too_big: tooBig, resize, new_world: newWorld } = stamp;

  const offers = [
    resize &&
      !session.whyDenied("resize") && {
        label: `Resize this world to ${resize.width} × ${resize.height}`,
        run: () => importer.accept(mismatch, resize),
      },
    newWorld && {
      label: "Open it in a new world",
      run: () => importer.openInNewWorld(mismatch, newWorld),
    },
    stamp.pastable && {
      label: tooBig ? "Paste the part that fits" : "Paste it anyway",
      run: () => importer.accept(mismatch),
    },
  ].filter((offer) => !!offer);

  const title = tooBig ? "This pattern is too big" : "This pattern is for other rules";
  return (
    <Dialog title={title} kind="sheet" onClose={onClose}>
      {stamp.pastable && <GhostPicture ghost={stamp.ghost} palette={session.palette.value} />}
      {stamp.name && (
        <h3>
          <bdi>{stamp.name}</bdi>
        </h3>
      )}
      {tooBig && <p>{tooBig}</p>}
      {stamp.warning && <p>{stamp.warning}</p>}
      {offers.map(({ label, run }, index) => (
        <button key={label} type="button" class={index ? "button" : "button primary"} onClick={run}>
          {label}
        </button>
      ))}
    </Dialog>
  );
}
